"""A trace's values as text."""

import json
from dataclasses import dataclass

from pydantic import JsonValue

LINE_LENGTH = 80
SHOWN_UNFOLDED = 600


@dataclass(frozen=True)
class Listed:
    """A step's input or output as text."""

    text: str

    @property
    def folded(self) -> bool:
        return len(self.text) > SHOWN_UNFOLDED


def duration(milliseconds: float) -> str:
    return f"{milliseconds:.1f} ms" if milliseconds < 1000 else f"{milliseconds / 1000:,.2f} s"


def money(cost: float) -> str:
    """One call costs a fraction of a cent, which two decimals would show as nothing."""
    return f"{cost:,.2f}" if cost >= 1 else f"{cost:.6f}".rstrip("0").ljust(4, "0")


def readable(value: JsonValue, indent: str = "") -> str:
    """JSON in which whatever is short, and each row of a table, keeps to one line."""
    line = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if isinstance(value, dict) and len(line) > LINE_LENGTH:
        items = [f"{inner}{readable(key)}: {readable(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and len(line) > LINE_LENGTH:
        items = [inner + (json.dumps(x, ensure_ascii=False) if is_row(x) else readable(x, inner)) for x in value]
    else:
        return line
    return "\n".join([line[0], ",\n".join(items), indent + line[-1]])


def is_row(value: JsonValue) -> bool:
    return isinstance(value, dict) and not any(isinstance(item, dict | list) for item in value.values())
