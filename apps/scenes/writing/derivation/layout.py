"""Lays derived code out as a person would."""

import ast
from collections.abc import Mapping, Sequence

from apps.scenes.writing.derivation.terms import literal

WIDTH = 72
INDENT = "    "


def record(fields: Mapping[str, str]) -> str:
    return enclosed("{", [f"{literal(key)}: {code}" for key, code in fields.items()], "}", ",")


def listed(items: Sequence[str], is_loop: bool = False) -> str:
    return enclosed("[", items, "]", "" if is_loop else ",")


def enclosed(opening: str, items: Sequence[str], closing: str, comma: str) -> str:
    line = ", ".join(items)
    if len(line) <= WIDTH and "\n" not in line:
        return f"{opening}{line}{closing}"
    return "\n".join([opening, *(indented(f"{item}{comma}") for item in items), closing])


def indented(code: str) -> str:
    # `textwrap.indent` would also take a line separator inside a text for the end of a line.
    return INDENT + code.replace("\n", f"\n{INDENT}")


def bare(code: str) -> str:
    """Without the brackets around a whole calculation."""
    if code.startswith("(") and code.endswith(")") and isinstance(ast.parse(code, mode="eval").body, ast.BinOp):
        return code[1:-1]
    return code


def function(heading: str, card: str, names: Mapping[str, str]) -> str:
    """`names` are for expressions, of which those that the card repeats become variables."""
    lines = []
    for code, name in names.items():
        if card.count(code) > 1:
            card = card.replace(code, name)
            lines.append(f"{name} = {code[1:-1] if code.endswith(' or [])') else code}")
    body = indented("\n".join([*lines, f"return {card}"]))
    return f"# {heading}\ndef transform(data):\n{body}\n"
