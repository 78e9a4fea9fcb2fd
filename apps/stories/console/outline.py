"""Steps as a Markdown list that a person can read and change, and that reads back as the same steps."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.text import read_json
from apps.stories.console.drafts import Draft
from apps.tools.references import path_of, reference

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

WORD = re.compile(r"[\w.:-]+")
# Text that Markdown takes for nothing but a paragraph.
PLAIN = re.compile(r"(?!\d+[.)])[^\W_].*|\{.*")
OPERATORS = {"present": "is present", "absent": "is absent", "in": "is in"}
ARMS = {"then": "Then", "otherwise": "Otherwise"}

CODE = r"`([^`]+)`"
TEST = rf"{CODE} +(is present|is absent|is in|contains|[=!]=|[<>]=?)(?: +{CODE})?"
CALL = re.compile(rf"(Call|Read) +{CODE} +as +{CODE}[.:]?", re.IGNORECASE)
BRANCH = re.compile(rf"If +{TEST}:?", re.IGNORECASE)
ASSERTION = re.compile(rf"Assert +{TEST}, +or stop with +{CODE}\.?", re.IGNORECASE)
ARGUMENT = re.compile(rf"{CODE} *= *{CODE}")


def code(value: Any) -> str:
    """JSON on one line, with nothing in it that ends a code span or that an editor might change."""
    text = json.dumps(value, ensure_ascii=False).replace("`", "\\u0060")
    return "`" + "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text) + "`"


def write_word(text: str) -> str:
    return f"`{text}`" if WORD.fullmatch(text) else code(text)


def write_value(value: Any) -> str:
    path = path_of(value)
    return f"`${path}`" if path and WORD.fullmatch(path) else code(value)


def write_sample(text: str) -> str:
    return text if PLAIN.fullmatch(text) and text.isprintable() else code(text)


def write_test(test: Draft) -> str:
    operator = test.get("operator", "present")
    right = f" {write_value(test['right'])}" if "right" in test else ""
    return f"{write_value(test['left'])} {OPERATORS.get(operator, operator)}{right}"


def write_steps(steps: list[Draft]) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        first, *rest = write_step(step)
        yield (marker := f"{number}. ") + first
        yield from (" " * len(marker) + line for line in rest)


def write_step(step: Draft) -> Iterator[str]:
    match step["type"]:
        case "assert":
            yield f"Assert {write_test(step['test'])}, or stop with {code(step['message'])}"
        case "branch":
            yield f"If {write_test(step['test'])}"
            for arm, word in ARMS.items():
                if step.get(arm):
                    yield f"- {word}"
                    yield from (f"  {line}" for line in write_steps(step[arm]))
        case kind:
            taken, given = ("tool", "arguments") if kind == "call" else ("source", "query")
            yield f"{kind.title()} {write_word(step[taken])} as {write_word(step['id'])}"
            yield from (f"- {write_word(name)} = {write_value(value)}" for name, value in step.get(given, {}).items())


def fault(node: "SyntaxTreeNode", cause: str) -> Problem:
    return Problem(_("Line %(line)d: %(cause)s") % {"line": (node.map or (0, 0))[0] + 1, "cause": cause})


def items_of(nodes: "list[SyntaxTreeNode]") -> "Iterator[tuple[SyntaxTreeNode, str, list[SyntaxTreeNode]]]":
    """Each item of these lists, with its text and what is nested under it."""
    for node in nodes:
        if node.type not in ("bullet_list", "ordered_list"):
            raise fault(node, _("an item of a list is expected here."))
        for item in node.children:
            if not item.children or item.children[0].type != "paragraph":
                raise fault(item, _("an item of a list is expected here."))
            first, *rest = item.children
            yield item, " ".join(line.strip() for line in first.children[0].content.split("\n")), rest


def read_value(node: "SyntaxTreeNode", text: str) -> Any:
    if text.startswith("$"):
        return reference(text[1:])
    try:
        return read_json(text)
    except ValueError:
        cause = _("%(text)s is neither JSON nor a $reference. Put text in straight double quotes.")
        raise fault(node, cause % {"text": text[:60]}) from None


def read_word(node: "SyntaxTreeNode", text: str) -> Any:
    return read_value(node, text) if text.startswith('"') else text


def read_samples(nodes: "list[SyntaxTreeNode]") -> list[Any]:
    samples = []
    for item, text, nested in items_of(nodes):
        quoted = re.fullmatch(CODE, text)
        samples += [read_word(item, quoted[1]) if quoted else text, *read_samples(nested)]
    return samples


def read_test(node: "SyntaxTreeNode", found: re.Match[str]) -> Draft:
    operator = found[2].lower().removeprefix("is ")
    return {"left": read_value(node, found[1]), "operator": operator, "right": found[3] and read_value(node, found[3])}


def read_steps(nodes: "list[SyntaxTreeNode]") -> list[Draft]:
    return [read_step(*each) for each in items_of(nodes)]


def read_step(item: "SyntaxTreeNode", text: str, nested: "list[SyntaxTreeNode]") -> Draft:
    if found := CALL.fullmatch(text):
        kind = found[1].lower()
        taken, given = ("tool", "arguments") if kind == "call" else ("source", "query")
        return {
            "type": kind,
            "id": read_word(item, found[3]),
            taken: read_word(item, found[2]),
            given: read_arguments(nested),
        }
    if (found := ASSERTION.fullmatch(text)) and not nested:
        return {"type": "assert", "test": read_test(item, found), "message": read_word(item, found[4])}
    if found := BRANCH.fullmatch(text):
        step: Draft = {"type": "branch", "test": read_test(item, found)}
        for side, word, steps in items_of(nested):
            if (arm := word.lower().removesuffix(":")) not in ARMS or arm in step:
                raise fault(side, _("a branch has one “Then” and one “Otherwise”."))
            step[arm] = read_steps(steps)
        return step
    raise fault(item, _("a step begins with Call, Read, If or Assert, and has its names and values in `backticks`."))


def read_arguments(nodes: "list[SyntaxTreeNode]") -> Draft:
    arguments: Draft = {}
    for item, text, nested in items_of(nodes):
        found = ARGUMENT.fullmatch(text)
        if not found or nested or (name := read_word(item, found[1])) in arguments:
            raise fault(item, _("write each argument once, as `name` = `value`."))
        arguments[name] = read_value(item, found[2])
    return arguments
