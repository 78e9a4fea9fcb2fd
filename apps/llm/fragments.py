"""Puts tool calls together from their streamed fragments, of which neither the index nor the id can be trusted."""

import json
from dataclasses import dataclass, field
from secrets import token_hex

from apps.llm.messages import ToolCall


@dataclass
class Fragment:
    index: int | None = None
    id: str = ""
    name: str = ""
    arguments: str = ""

    @property
    def opens_arguments(self) -> bool:
        return self.arguments.lstrip().startswith("{")


@dataclass
class Draft(Fragment):
    # For a call that comes with no id, or with that of another.
    spare_id: str = field(default_factory=lambda: f"call_{token_hex(8)}")

    @property
    def is_whole(self) -> bool:
        try:
            return self.arguments.rstrip().endswith("}") and isinstance(json.loads(self.arguments), dict)
        except (ValueError, RecursionError):
            return False


class Calls:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []

    def add(self, fragment: Fragment) -> None:
        draft = self._continued_by(fragment)
        if not draft:
            self.drafts.append(Draft(fragment.index, fragment.id, fragment.name, fragment.arguments))
        elif fragment.opens_arguments and draft.is_whole:
            self._add_after_the_end(draft, fragment)
        else:
            draft.id = draft.id or fragment.id
            draft.name += "" if fragment.name == draft.name else fragment.name
            draft.arguments += fragment.arguments

    def so_far(self, *, ended: bool = False) -> list[ToolCall]:
        calls: dict[str, ToolCall] = {}
        for draft in self.drafts:
            if draft.name:
                id = draft.id if draft.id and draft.id not in calls else draft.spare_id
                calls[id] = ToolCall(id, draft.name, "{}" if ended and not draft.arguments.strip() else draft.arguments)
        return list(calls.values())

    def _continued_by(self, fragment: Fragment) -> Draft | None:
        placed = [each for each in self.drafts if fragment.index in (None, each.index)]
        known = [each for each in placed if fragment.id and each.id == fragment.id]
        if not fragment.name:
            elsewhere = [each for each in self.drafts if fragment.id and each.id == fragment.id]
            if fragment.id and not (known or elsewhere or fragment.arguments):
                return None
            # With nothing to say, a fragment at a new index is the start of a call whose name will follow.
            candidates = known or elsewhere or placed or (self.drafts if fragment.arguments else [])
            return candidates[-1] if candidates else None
        if not placed:
            return None
        draft = (known or placed)[-1]
        if not draft.name:
            return draft
        if fragment.id and not known:
            # Some servers make up an id for every fragment.
            goes_on = bool(fragment.arguments) and not (fragment.opens_arguments and draft.arguments == "")
            is_nested = draft.arguments.rstrip().endswith((":", "[", ","))
            goes_on &= is_nested or not fragment.opens_arguments
            return draft if goes_on and fragment.name == draft.name else None
        is_rest_of_name = bool(draft.id) and not draft.arguments
        return draft if fragment.name == draft.name or is_rest_of_name else None

    def _add_after_the_end(self, draft: Draft, fragment: Fragment) -> None:
        """The arguments were a placeholder, or are said again, or the same tool is called once more."""
        if draft.arguments.strip() == "{}":
            draft.arguments = fragment.arguments
        elif fragment.arguments != draft.arguments:
            self.drafts.append(Draft(draft.index, fragment.id or draft.id, draft.name, fragment.arguments))
