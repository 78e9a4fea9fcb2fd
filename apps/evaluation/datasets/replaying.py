"""Replays of a case and of a dataset's item."""

from base64 import b64encode
from collections.abc import Iterable
from datetime import date
from uuid import UUID

from apps.accounts.models import Member
from apps.ads.recordings.models import Recording
from apps.evaluation.cases.models import Case, FrozenPicture
from apps.evaluation.datasets.models import Item
from apps.evaluation.scoring.replay import Asked, Replayed, replay


def account_of(case: Case) -> UUID | None:
    """Even if it has been deleted."""
    return case.account_id or case.conversation[-1].account_id


def turns_of(case: Case) -> list[Asked]:
    account_id = account_of(case)
    return [
        Asked.model_validate(
            {
                "text": each.input,
                "about": each.about,
                "action": each.action,
                "pictures": each.pictures,
                "account_id": None if each.account_id == account_id else each.account_id,
                "today": None if each.today == case.today else each.today,
            }
        )
        for each in case.conversation
    ]


def replay_case(case: Case, configuration: int | None = None, recorded: Recording | None = None) -> Replayed:
    """As its asker, on its day."""
    return replay(case.asker, with_images(turns_of(case)), account_of(case), case.today, configuration, recorded)


def replay_item(
    item: Item, member: Member | None, today: date, account_id: UUID | None = None, configuration: int | None = None
) -> Replayed:
    """`member`, `today` and `account_id` are for an item that names none."""
    if item.is_from_case:
        member, account_id = item.asker, item.account_id
    asker, turns = item.asker or member, with_images(map(Asked.of, item.turns))
    return replay(asker, turns, item.account_id or account_id, item.today or today, configuration, item.recording)


def with_images(turns: Iterable[Asked]) -> list[Asked]:
    def images(ids: list[UUID]) -> list[str]:
        found = FrozenPicture.objects.in_bulk(ids)
        pictures = [found[each] for each in ids if each in found]
        return [f"data:{each.media_type};base64,{b64encode(each.content).decode()}" for each in pictures]

    return [each.model_copy(update={"images": images(each.pictures)}) for each in turns]
