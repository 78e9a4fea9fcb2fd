"""Writes to samples. `by` is the organisation when the system acts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member, Organisation
from apps.core.errors import Conflict, TooLarge
from apps.tools.models import Registration, Sample
from apps.tools.recall.changes import touch
from apps.tools.samples.models import MAX_SAMPLES, RejectedSample
from apps.tools.samples.questions import cleaned, key_of
from apps.traces.models import Trace

By = Member | Organisation


@dataclass
class Stored:
    """What became of the questions given."""

    added: list[Sample] = field(default_factory=list)
    moved: list[Sample] = field(default_factory=list)
    present: list[Sample] = field(default_factory=list)
    # The tool has these under another kind, and there they stay.
    other_kind: list[Sample] = field(default_factory=list)


def add_samples(
    by: By, tool: Registration, kind: Sample.Kind, texts: Iterable[str], origin: Sample.Origin = Sample.Origin.WRITTEN
) -> list[Sample]:
    """Gives those that are new. A question that the tool has under another kind stays there."""
    return store(by, drafts(tool, kind, texts, origin)).added


def put_sample(by: By, tool: Registration, kind: Sample.Kind, text: str, trace: Trace | None = None) -> Stored:
    """One deliberate choice, so a question that the tool has under another kind is moved."""
    sample = draft(tool, kind, text, Sample.Origin.TRACE if trace else Sample.Origin.WRITTEN)
    sample.trace = trace
    return store(by, [sample], move=True)


def draft(tool: Registration, kind: Sample.Kind, text: str, origin: Sample.Origin) -> Sample:
    text = cleaned(text)
    return Sample(
        organisation_id=tool.organisation_id,
        tool=tool,
        kind=kind,
        text=text,
        key=key_of(text),
        origin=origin,
        approved=origin not in Sample.GENERATED,
    )


def drafts(
    tool: Registration, kind: Sample.Kind, texts: Iterable[str], origin: Sample.Origin = Sample.Origin.WRITTEN
) -> list[Sample]:
    if len(filled := [text for text in texts if text.strip()]) > MAX_SAMPLES:
        raise too_many(tool)
    return [draft(tool, kind, text, origin) for text in filled]


@transaction.atomic
def store(by: By, wanted: Sequence[Sample], move: bool = False) -> Stored:
    """Save drafts, of any tools: all of them, or none if a tool would have too many."""
    stored, tools = Stored(), {each.tool_id: each.tool for each in wanted}
    if not wanted:
        return stored
    take_turns(by)
    if Registration.objects.filter(id__in=tools).count() < len(tools):
        raise Conflict(_("The tool has been deleted."))
    held = {(each.tool_id, each.key): each for each in Sample.objects.filter(tool__in=tools)}
    changed = []
    for sample in wanted:
        twin = held.setdefault((sample.tool_id, sample.key), sample)
        twin.tool = sample.tool
        if twin is sample:
            stored.added.append(sample)
        # A generated question that waits for approval gives way to someone's own word on it.
        elif (sample.approved and not twin.approved) or (move and twin.kind != sample.kind):
            (stored.moved if twin.approved else stored.added).append(twin)
            twin.kind, twin.approved, twin.trace_id = sample.kind, True, sample.trace_id or twin.trace_id
            changed.append(twin)
        else:
            (stored.present if twin.kind == sample.kind else stored.other_kind).append(twin)
    for tool_id, count in Counter(tool_id for tool_id, _key in held).items():
        if count > MAX_SAMPLES:
            raise too_many(tools[tool_id])
    Sample.objects.bulk_create({each for each in stored.added if each._state.adding}, batch_size=1000)
    Sample.objects.bulk_update(changed, ["kind", "approved", "trace"], batch_size=1000)
    record(by, "sample.add", stored.added)
    record(by, "sample.move", stored.moved)
    tell_recall(stored.added + stored.moved)
    return stored


@transaction.atomic
def change_sample(by: Member, sample: Sample, text: str | None = None, kind: Sample.Kind | None = None) -> Sample:
    """What is None stays as it is."""
    take_turns(by)
    if not (current := Sample.objects.select_related("tool").filter(id=sample.id).first()):
        raise Conflict(_("The sample has been deleted."))
    current.text, current.kind = current.text if text is None else cleaned(text), kind or current.kind
    current.key = key_of(current.text)
    if twin := current.tool.samples.filter(key=current.key).exclude(id=current.id).first():
        raise Conflict(already_there(twin))
    current.save(update_fields=["text", "key", "kind"])
    record(by, "sample.change", [current])
    tell_recall([current])
    return current


@transaction.atomic
def delete_samples(by: Member, samples: QuerySet[Sample]) -> int:
    """A generated one is not generated again."""
    return remove(by, "sample.delete", locked(by, samples))


@transaction.atomic
def reject_samples(by: Member, samples: QuerySet[Sample]) -> int:
    """Reaches only those that wait for approval."""
    return remove(by, "sample.reject", locked(by, samples.filter(approved=False)))


@transaction.atomic
def approve_samples(by: Member, samples: QuerySet[Sample]) -> int:
    waiting = locked(by, samples.filter(approved=False))
    for sample in waiting:
        sample.approved = True
    Sample.objects.filter(id__in=[each.id for each in waiting]).update(approved=True)
    record(by, "sample.approve", waiting)
    tell_recall(waiting)
    return len(waiting)


def remove(by: Member, action: str, samples: list[Sample]) -> int:
    RejectedSample.objects.bulk_create(
        [
            RejectedSample(organisation_id=each.organisation_id, tool_id=each.tool_id, key=each.key)
            for each in samples
            if each.is_generated
        ],
        ignore_conflicts=True,
    )
    Sample.objects.filter(id__in=[each.id for each in samples]).delete()
    record(by, action, samples)
    tell_recall(samples)
    return len(samples)


def take_turns(by: By) -> None:
    """The lock that changes to tools take. Without it, two writes could both find a question new."""
    lock_organisation(by.organisation_id if isinstance(by, Member) else by.id)


def locked(by: Member, samples: QuerySet[Sample]) -> list[Sample]:
    take_turns(by)
    return list(samples.prefetch_related("tool"))


def record(by: By, action: str, samples: Sequence[Sample]) -> None:
    if len(samples) == 1:
        audit.record(by, action, samples[0].tool, kind=samples[0].kind, text=samples[0].text)
    elif samples:
        tools = {each.tool for each in samples}
        target = tools.pop() if len(tools) == 1 else f"{len(tools)} tools"
        audit.record(by, action, target, **Counter(str(each.kind) for each in samples))


def tell_recall(samples: Iterable[Sample]) -> None:
    touch(*{each.tool for each in samples if each.approved})


def already_there(sample: Sample) -> str:
    facts = {"tool": sample.tool.name, "text": sample, "kind": sample.get_kind_display()}
    return _("%(tool)s already has “%(text)s” as a sample: %(kind)s.") % facts


def too_many(tool: Registration) -> TooLarge:
    return TooLarge(_("%(tool)s can have at most %(limit)d samples.") % {"tool": tool.name, "limit": MAX_SAMPLES})
