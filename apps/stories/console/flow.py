"""A draft as the boxes of a diagram. `stories/flow.html` draws them."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from apps.core.punctuation import commas
from apps.stories.console.drafts import Draft, Path, listed, mapping, place
from apps.stories.console.wording import ARMS, PARTS, STEPS, Labels, condition, words
from apps.tools.inputs import as_text


@dataclass(frozen=True)
class Box:
    place: str
    kind: str
    heading: str
    text: str
    arms: list[tuple[str, list["Box"]]] = field(default_factory=list)


def flow_of(draft: Draft) -> list[Box]:
    start = [Box("triggers", "start", _("Question"), as_text(next(iter(listed(draft.get("triggers"))), "")))]
    if names := [as_text(mapping(slot).get("name")) or "?" for slot in listed(draft.get("slots"))]:
        start.append(Box("slots", "slots", _("Slots"), commas(names)))
    return [*start, *boxes(draft.get("steps"), ("steps",), STEPS), *boxes(draft.get("reply"), ("reply",), PARTS)]


def boxes(nodes: Any, path: Path, labels: Labels) -> list[Box]:
    return [box(mapping(node), (*path, index), labels) for index, node in enumerate(listed(nodes))]


def box(node: Draft, path: Path, labels: Labels) -> Box:
    kind = as_text(node.get("type"))
    heading = str(labels.get(kind, "?"))
    match kind:
        case "branch":
            arms = [(str(label), boxes(node.get(arm), (*path, arm), labels)) for arm, label in ARMS.items()]
            return Box(place(path), kind, heading, condition(node.get("test")), arms)
        case "assert":
            return Box(place(path), kind, heading, condition(node.get("test")))
        case "call" | "read":
            taken = as_text(node.get("tool") or node.get("source")) or "?"
            return Box(place(path), "call", heading, f"{taken} → {as_text(node.get('id'))}")
    shown = [node.get(key) for key in ("text", "step", "query", "label")] + listed(node.get("items"))
    return Box(place(path), "reply", f"{_('Reply')} · {heading}", words(next(filter(None, shown), "")))
