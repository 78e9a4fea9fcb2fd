"""An item as the API, a file and a form state it."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import Annotated, Any
from uuid import UUID, uuid4, uuid5

from django.utils.translation import gettext as _
from pydantic import Field, StringConstraints, field_validator

from apps.accounts.access import ASKERS
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.agents.workflow import MAX_QUESTION, YEARS
from apps.core.errors import Problem
from apps.core.punctuation import colon
from apps.core.text import fold
from apps.evaluation.cases.masking import mask
from apps.evaluation.datasets.models import Dataset, Item
from apps.evaluation.scoring.expectation import Expectation
from apps.evaluation.scoring.replay import Asked
from apps.evaluation.scoring.scorers import CHECK
from apps.sandbox import running as sandbox

MAX_TURNS, ERRORS_SHOWN = 20, 10
OWN_KEYS = UUID("6f0b0c56-3f0e-4b56-9d0c-5a1f6d1f7a10")


class Entry(Expectation):
    input: str | Asked = Field(..., description="The question that is scored.")
    earlier: list[str | Asked] = Field([], description="The asker's turns before it.")
    asker: str = Field("", description="A user name.")
    account: str = Field("", description="An ad account's name or id.")
    today: date | None = None
    note: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = ""
    key: str = Field("", max_length=200, description="An entry with the key of an item takes its place.")

    @field_validator("input", "earlier", mode="before")
    @classmethod
    def trimmed(cls, said: object) -> object:
        if isinstance(said, list):
            return [cls.trimmed(each) for each in said]
        return said.strip() if isinstance(said, str) else said

    @property
    def turns(self) -> list[dict[str, Any]]:
        return [Asked.of(each).stored() for each in (*self.earlier, self.input)]

    @property
    def expected(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(Expectation.model_fields), exclude_defaults=True)

    @property
    def uuid(self) -> UUID | None:
        try:
            return UUID(self.key) if self.key else None
        except ValueError:
            return uuid5(OWN_KEYS, self.key)


class Directory:
    """The organisation's askers and accounts, read once for many entries."""

    @cached_property
    def members(self) -> dict[UUID, Member]:
        return Member.objects.in_bulk()

    @cached_property
    def accounts(self) -> dict[UUID, str]:
        return dict(AdAccount.objects.values_list("id", "name"))

    @cached_property
    def askers(self) -> dict[str, UUID]:
        return {fold(each.username): each.id for each in self.members.values() if each.role in ASKERS}

    @cached_property
    def named(self) -> dict[str, list[UUID]]:
        found: dict[str, list[UUID]] = {}
        for account_id, name in self.accounts.items():
            for each in (fold(name), str(account_id)):
                found.setdefault(each, []).append(account_id)
        return found

    def asker_id(self, name: str) -> UUID | None:
        if name and fold(name) not in self.askers:
            raise Problem(_("No advertiser or operator has the user name “%(name)s”.") % {"name": name[:80]})
        return self.askers.get(fold(name))

    def account_id(self, name: str) -> UUID | None:
        found = self.named.get(fold(name), [])
        if name and not found:
            raise Problem(_("No ad account is named “%(name)s”.") % {"name": name[:80]})
        if found[1:]:
            raise Problem(_("Several ad accounts are named “%(name)s”. Give the id of one.") % {"name": name})
        return found[0] if found else None

    def account_name(self, account_id: UUID | None) -> str:
        name = self.accounts.get(account_id, "") if account_id else ""
        return name if len(self.named.get(fold(name), [])) == 1 else str(account_id or "")

    def entry_of(self, item: Item, masked: bool = False) -> Entry:
        *earlier, last = [each["text"] if len(each) == 1 else each for each in item.turns]
        said = item.expected | {
            "input": last,
            "earlier": earlier,
            "asker": self.members[item.asker_id].username if item.asker_id else "",
            "account": self.account_name(item.account_id),
            "note": item.note,
        }
        if masked and item.is_from_case:
            # A schema's bounds and the latency are settings, which would no longer be valid.
            said = mask(said) | {name: said[name] for name in ("output_schema", "max_latency_ms") if name in said}
        return Entry.model_validate(said | {"today": item.today, "key": str(item.key)})

    def item_of(self, entry: Entry, base: Item | None = None) -> Item:
        """What still reads as it does in `base`, masked or not, stays as it is there."""
        shown = [self.entry_of(base), self.entry_of(base, masked=True)] if base else []
        item = base.edited() if base else Item(key=entry.uuid or uuid4())
        if all(entry.turns != each.turns for each in shown):
            unmasked = dict(zip(map(repr, shown[1].turns), item.turns, strict=True)) if shown else {}
            item.turns = checked_turns([unmasked.get(repr(each), each) for each in entry.turns], item.turns or [])
        if all(entry.asker != each.asker for each in shown):
            item.asker_id = self.asker_id(entry.asker)
        if all(entry.account != each.account for each in shown):
            item.account_id, item.recording_id = self.account_id(entry.account), None
        if all(entry.note != each.note for each in shown):
            item.note = entry.note
        if entry.today and entry.today.year not in YEARS:
            raise Problem(_("today must lie between %(first)d and %(last)d.") % {"first": YEARS[0], "last": YEARS[-1]})
        if (
            entry.code
            and all(entry.code != each.code for each in shown)
            and (fault := sandbox.check(entry.code, CHECK))
        ):
            raise Problem(str(fault))
        was = shown[1].expected if shown else {}
        item.expected = {
            name: item.expected[name] if was.get(name) == value else value for name, value in entry.expected.items()
        }
        item.today = entry.today
        return item


def checked_turns(turns: list[dict[str, Any]], before: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if len(turns) > max(MAX_TURNS, len(before)):
        raise Problem(_("A conversation can have at most %(limit)d turns.") % {"limit": MAX_TURNS})
    if not all(each["text"].strip() for each in turns):
        raise Problem(_("The question is empty."))
    if any(len(each["text"]) > MAX_QUESTION for each in turns):
        raise Problem(_("A question can have at most %(limit)d characters.") % {"limit": MAX_QUESTION})
    return turns


def items_of(entries: Sequence[tuple[str, Entry]], dataset: Dataset | None, errors: Iterable[str] = ()) -> list[Item]:
    """Each entry comes with its place, for messages. One without a key replaces the item that asks just the same."""
    directory, errors = Directory(), list(errors)
    held = {each.key: each for each in dataset.items} if dataset else {}
    keys = {entry.uuid for _place, entry in entries if entry.uuid}
    # A case's item is found in any dataset, so that a masked export makes a true copy.
    elsewhere = Item.objects.filter(key__in=keys - set(held), is_from_case=True).order_by("created_at")
    bases = {each.key: each.edited(position=0) for each in elsewhere} | held
    unclaimed: dict[str, list[Item]] = {}
    for each in held.values():
        if each.key not in keys:
            unclaimed.setdefault(asking(each), []).append(each)
    items: dict[UUID, Item] = {}
    for place, entry in entries:
        try:
            if entry.uuid in items:
                raise Problem(_("An earlier entry has the same key."))
            item = directory.item_of(entry, bases.get(entry.uuid) if entry.uuid else None)
            if not entry.key and (twins := unclaimed.get(asking(item))):
                item = directory.item_of(entry, twins.pop(0))
            items[item.key] = item
        except Problem as problem:
            errors.append(colon(place, problem) if place else str(problem))
    if errors:
        more = _("There are %(count)d more errors.") % {"count": len(errors) - ERRORS_SHOWN}
        raise Problem("\n".join(errors[:ERRORS_SHOWN] + [more] * (len(errors) > ERRORS_SHOWN)))
    return list(items.values())


def asking(item: Item) -> str:
    return repr((item.turns, item.asker_id, item.account_id, item.today))
