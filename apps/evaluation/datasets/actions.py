"""Every change to a dataset's items is one new version."""

from collections.abc import Iterable, Sequence
from itertools import count
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Max, ProtectedError, RestrictedError
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member, Organisation
from apps.ads.models import AdAccount
from apps.ads.recordings.keeping import record
from apps.ads.recordings.models import Recording
from apps.core.errors import Conflict, Problem, TooLarge
from apps.evaluation.cases.models import Case
from apps.evaluation.datasets.models import Dataset, DatasetVersion, Item
from apps.evaluation.datasets.replaying import account_of, turns_of
from apps.evaluation.scoring.expectation import Expectation

MAX_ITEMS = 10_000

By = Member | Organisation


def golden_set(organisation: Organisation) -> Dataset:
    return built_in(organisation, Dataset.Kind.GOLDEN)


def regression_set(organisation: Organisation) -> Dataset:
    return built_in(organisation, Dataset.Kind.REGRESSION)


@transaction.atomic
def built_in(organisation: Organisation, kind: Dataset.Kind) -> Dataset:
    dataset, is_new = Dataset.objects.get_or_create(organisation=organisation, kind=kind, defaults={"number": 1})
    if is_new:
        dataset.versions.create(organisation=organisation, number=1)
    return dataset


@transaction.atomic
def create_dataset(by: By, name: str, items: Sequence[Item] = (), description: str = "", source: str = "") -> Dataset:
    dataset = Dataset(organisation_id=by.organisation_id if isinstance(by, Member) else by.pk)
    save_named(dataset, name, description)
    audit.record(by, "dataset.create", dataset)
    change(by, dataset, items, source=source)
    return dataset


@transaction.atomic
def rename(by: By, dataset: Dataset, name: str, description: str) -> None:
    if dataset.is_built_in:
        raise Conflict(_("A built-in dataset cannot be renamed or deleted."))
    save_named(dataset, name, description)
    audit.record(by, "dataset.rename", dataset)


def save_named(dataset: Dataset, name: str, description: str) -> None:
    dataset.name, dataset.description = " ".join(name.split()), description.strip()
    dataset.clean_fields()
    try:
        with transaction.atomic():
            dataset.save(update_fields=None if dataset._state.adding else ["name", "description"])
    except IntegrityError:
        raise Conflict(_("A dataset named “%(name)s” already exists.") % {"name": dataset.name}) from None


@transaction.atomic
def delete_dataset(by: By, dataset: Dataset) -> None:
    if dataset.is_built_in:
        raise Conflict(_("A built-in dataset cannot be renamed or deleted."))
    audit.record(by, "dataset.delete", dataset)
    try:
        dataset.delete()
    except (ProtectedError, RestrictedError):
        raise Conflict(_("An evaluation task uses this dataset. Delete the task first.")) from None


def lock(dataset: Dataset) -> None:
    dataset.refresh_from_db(from_queryset=Dataset.objects.select_for_update(no_key=True))


@transaction.atomic
def change(
    by: By,
    dataset: Dataset,
    put: Sequence[Item] = (),
    remove: Iterable[UUID] = (),
    *,
    replace: bool = False,
    source: str = "",
    restores: int | None = None,
) -> DatasetVersion:
    """Each unsaved item takes the place of the one with its key. With `replace`, all others go.

    What changes nothing makes no version, and gives the latest.
    """
    lock(dataset)
    given = {each.key: each for each in put}
    gone = set(remove) - set(given)
    held = {each.key: each for each in (dataset.items if replace else dataset.items.filter(key__in=[*given, *gone]))}
    gone = set(held) - set(given)
    new = [each for key, each in given.items() if key not in held or held[key].content != each.content]
    if dataset.number and not (new or gone):
        return dataset.latest
    changed = [each.key for each in new if each.key in held]
    dataset.number, dataset.updated_at = dataset.number + 1, timezone.now()
    dataset.count += len(new) - len(changed) - len(gone)
    if dataset.count > MAX_ITEMS:
        raise too_many()
    places = count((Item.objects.filter(dataset=dataset).aggregate(last=Max("position"))["last"] or 0) + 1)
    for item in new:
        item.organisation_id, item.dataset, item.since = dataset.organisation_id, dataset, dataset.number
        item.position = held[item.key].position if item.key in held else item.position or next(places)
        item.question = item.texts[-1]
    dataset.items.filter(key__in=[*changed, *gone]).update(until=dataset.number)
    Item.objects.bulk_create(new, batch_size=500)
    dataset.save(update_fields=["number", "count", "updated_at"])
    counts = {"added": len(new) - len(changed), "changed": len(changed), "removed": len(gone)}
    audit.record(by, "dataset.change", dataset, version=dataset.number, **counts)
    return dataset.versions.create(
        organisation_id=dataset.organisation_id,
        number=dataset.number,
        by=by if isinstance(by, Member) else None,
        source=source[:255],
        restores=restores,
        count=dataset.count,
        **counts,
    )


def too_many() -> Problem:
    return TooLarge(_("A dataset can have at most %(limit)s items.") % {"limit": f"{MAX_ITEMS:,}"})


def restore(by: By, version: DatasetVersion) -> DatasetVersion:
    items = [each.edited() for each in version.items]
    return change(by, version.dataset, items, replace=True, restores=version.number)


@transaction.atomic
def add_case(dataset: Dataset, case: Case, expectation: Expectation, by: By, recorded: Recording | None = None) -> Item:
    """A case is in a dataset once: adding it again replaces its item.

    In the regression set it gets `recorded`, or else a recording of its account as that is now.
    """
    change(by, dataset, [item_of(dataset, case, expectation, recorded)])
    return dataset.items.get(key=case.id)


def item_of(dataset: Dataset, case: Case, expectation: Expectation, recorded: Recording | None = None) -> Item:
    account_id = account_of(case)
    if dataset.kind == Dataset.Kind.REGRESSION and not recorded:
        account = AdAccount.objects.filter(id=account_id).first() if account_id else None
        recorded = record(account) if account else None
    return Item(
        key=case.id,
        turns=[each.stored() for each in turns_of(case)],
        asker_id=case.asker_id,
        account_id=account_id,
        today=case.today,
        expected=expectation.stored(),
        case=case,
        is_from_case=True,
        recording=recorded,
    )
