"""The texts that a tool is recalled by."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from apps.tools.models import Registration, Sample, State
from apps.tools.samples.models import MAX_TEXT


@dataclass(frozen=True)
class Texts:
    about: list[str]
    positive: list[str]
    negative: list[str]

    def all(self) -> list[str]:
        return [*self.about, *self.positive, *self.negative]


def texts_of(tool_ids: Collection[UUID]) -> dict[Registration, Texts]:
    """Of those that are published."""
    tools = Registration.objects.filter(id__in=tool_ids, state=State.PUBLISHED)
    rows = Sample.objects.filter(tool__in=tools, approved=True, kind__in=[Sample.Kind.POSITIVE, Sample.Kind.NEGATIVE])
    samples = defaultdict(list)
    for tool_id, kind, text in rows.order_by("key").values_list("tool_id", "kind", "text"):
        samples[tool_id, kind].append(text)
    return {
        tool: Texts(about(tool), samples[tool.id, Sample.Kind.POSITIVE], samples[tool.id, Sample.Kind.NEGATIVE])
        for tool in tools.only("name", "kind", "label", "description", "roles", "member_ids", "tags")
    }


def about(tool: Registration) -> list[str]:
    return list(dict.fromkeys(filter(None, [tool.label, tool.description[:MAX_TEXT]]))) or [tool.name]
