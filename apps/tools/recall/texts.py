"""The texts that a tool is recalled by."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from uuid import UUID

from apps.releases.models import Version
from apps.tools.definition import Definition
from apps.tools.models import Registration, Sample, State
from apps.tools.samples.models import MAX_TEXT


@dataclass(frozen=True)
class Texts:
    about: list[str]
    positive: list[str]
    negative: list[str]

    def all(self) -> list[str]:
        return [*self.about, *self.positive, *self.negative]


def texts_of(tool_ids: Collection[UUID], pins: Iterable[tuple[str, int]] = ()) -> dict[Registration, Texts]:
    """Of those that are published. One that is pinned to a version says of itself what that version does."""
    tools = Registration.objects.filter(id__in=tool_ids, state=State.PUBLISHED)
    rows = Sample.objects.filter(tool__in=tools, approved=True, kind__in=[Sample.Kind.POSITIVE, Sample.Kind.NEGATIVE])
    samples = defaultdict(list)
    for tool_id, kind, text in rows.order_by("key").values_list("tool_id", "kind", "text"):
        samples[tool_id, kind].append(text)
    pinned = dict(pins)
    return {
        tool: Texts(
            about(tool, pinned.get(tool.name)),
            samples[tool.id, Sample.Kind.POSITIVE],
            samples[tool.id, Sample.Kind.NEGATIVE],
        )
        for tool in tools.only("name", "kind", "label", "description", "roles", "member_ids", "tags", "release")
    }


def about(tool: Registration, pinned: int | None = None) -> list[str]:
    version = Version.objects.filter(release=tool.release_id, number=pinned).first() if pinned else None
    said = Definition.model_validate(version.content) if version else tool
    return list(dict.fromkeys(filter(None, [said.label, said.description[:MAX_TEXT]]))) or [tool.name]
