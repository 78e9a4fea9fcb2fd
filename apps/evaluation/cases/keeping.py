"""Copying a trace's conversation, so that it outlives the original."""

from collections import defaultdict
from uuid import UUID

from apps.agents.models import Picture, Turn
from apps.evaluation.cases.frozen import freeze, freeze_trace
from apps.evaluation.cases.models import FrozenPicture, FrozenTurn
from apps.traces.models import Trace


def keep_conversation(trace: Trace) -> list[UUID]:
    """The ids of its frozen turns, in order. A turn is frozen once, by the first case that needs it."""
    owner = {"organisation_id": trace.organisation_id}
    own = Turn.objects.filter(trace=trace).only("conversation_id", "created_at").first()
    if own is None:
        content = freeze_trace(trace).model_dump(mode="json")
        FrozenTurn.objects.bulk_create([FrozenTurn(id=trace.id, content=content, **owner)], ignore_conflicts=True)
        return [trace.id]
    earlier = Turn.objects.filter(conversation=own.conversation_id, created_at__lt=own.created_at)
    ids = [*earlier.exclude(state=Turn.State.RUNNING).values_list("id", flat=True), own.id]
    kept = set(FrozenTurn.objects.filter(id__in=ids).values_list("id", flat=True))
    new = list(Turn.objects.filter(id__in=set(ids) - kept).defer("variables"))
    pictures: dict[UUID | None, list[Picture]] = defaultdict(list)
    for picture in Picture.objects.filter(turn__in=new):
        pictures[picture.turn_id].append(picture)
    rows, copies = [], []
    for turn in new:
        frozen = freeze(turn)
        frozen.pictures = [each.id for each in pictures[turn.id]]
        rows.append(FrozenTurn(id=turn.id, content=frozen.model_dump(mode="json"), **owner))
        copies += [
            FrozenPicture(id=each.id, turn_id=turn.id, media_type=each.media_type, content=each.content, **owner)
            for each in pictures[turn.id]
        ]
    FrozenTurn.objects.bulk_create(rows, ignore_conflicts=True)
    FrozenPicture.objects.bulk_create(copies, ignore_conflicts=True)
    # The conversation may have been deleted between these queries.
    kept |= {turn.id for turn in new}
    return [each for each in ids if each in kept] if own.id in kept else keep_conversation(trace)
