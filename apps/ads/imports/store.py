"""The one way in which an account's figures change: saying what an import holds, which may be nothing."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from django.db import transaction
from django.db.models.fields.json import KeyTransform
from django.utils.translation import gettext as _

from apps.ads.imports import figures, identity, sql
from apps.ads.imports.identity import WITH_IDS, Identities, Key
from apps.ads.imports.summary import Summary, currencies_allowed, summarise
from apps.ads.models import AdAccount, Import, Report
from apps.ads.reports import Named, ReadReport, platform_label
from apps.core.errors import Conflict, Problem
from apps.core.punctuation import commas

BIG_LOAD = 5000


class OtherAccount(Conflict):
    """The file is fine, but belongs in an account of its own."""


def lock(account: AdAccount) -> None:
    """Wait for the account's other changes. Uploads, which only refer to its row, do not wait."""
    try:
        account.refresh_from_db(from_queryset=AdAccount.objects.select_for_update(no_key=True))
    except AdAccount.DoesNotExist:
        raise Conflict(_("The ad account has been deleted.")) from None


@transaction.atomic
def store(
    source: Import, reads: Sequence[ReadReport], progress: Callable[[float], None] = lambda fraction: None
) -> Summary:
    """Put these tables in force, in place of any that the import held before."""
    summary = summarise(reads, restate(source, reads, progress))
    source.summary, source.question = summary.model_dump(mode="json"), None
    source.save(update_fields=["summary", "question"])
    if sum(len(read.rows) for read in reads) >= BIG_LOAD:
        dimensions = {dimension.value for read in reads for dimension in read.dimensions}
        transaction.on_commit(partial(figures.analyse, dimensions), robust=True)
    return summary


def withdraw(source: Import) -> None:
    restate(source, [], lambda fraction: None)


@transaction.atomic
def restate(source: Import, reads: Sequence[ReadReport], progress: Callable[[float], None]) -> dict[int, Report]:
    """Return the new reports by their place in `reads`. A table with neither rows nor a period makes none."""
    account = source.account
    lock(account)
    before = Identities(account)
    withdrawn = list(source.reports.all())
    figures.restore(withdrawn)
    figures.delete(withdrawn)
    added = {place: add_report(source, read, place) for place, read in enumerate(reads) if read.rows or read.start}
    reports = list(account.reports.order_by("created_at", "position"))
    settle_platform_and_currency(account, reports, source)
    check_signs(source, currencies_allowed(reads))

    bare_mentions = {place: identity.record_mentions(report, reads[place]) for place, report in added.items()}
    identities = Identities(account)
    ids = identity.save_entities(account, identities.names() | identity.plain_names(reads))

    def entity_id(dimension: str, named: Named) -> int:
        return ids[identities.key(dimension, *named) if dimension in WITH_IDS else Key(dimension, "", named.name)]

    for place, report in added.items():
        figures.copy_rows(report, reads[place], entity_id, bare_mentions[place], progress)

    changed = identities.changed_since(before)
    with sql.without_nested_loops():
        cuts = {report.cut for report in [*withdrawn, *added.values()]}
        since = [report for report in reports if report.cut in cuts and report.created_at >= source.created_at]
        # A row is set aside by the first report that replaces it. That is decided afresh where a name has changed
        # its meaning, and after reports that were added among the earlier uploads.
        afresh = [report for report in reports if changed.intersection(report.dimensions)]
        figures.restore([*afresh, *since] if added else afresh)
        for dimension in changed:
            identity.repoint(account, dimension, identities, ids)
        replay(reports, {*afresh, *since}, twins(identities, ids))
        for dimension in changed.union(*(report.dimensions for report in withdrawn)):
            identity.drop_unused_entities(account, dimension)

    account.revision += 1
    account.save(update_fields=["platform", "currency", "revision"])
    return added


def add_report(source: Import, read: ReadReport, position: int) -> Report:
    return Report.objects.create(
        organisation_id=source.organisation_id,
        account=source.account,
        source=source,
        created_at=source.created_at,
        position=position,
        cut=figures.cut_of(read),
        dimensions=[dimension.value for dimension in read.dimensions],
        metrics=[metric.value for metric in read.metrics],
        daily=read.daily,
        start=read.start,
        end=read.end,
        partial=read.partial,
        platform=read.platform,
        currency=read.currency,
        rows=len(read.rows),
    )


def settle_platform_and_currency(account: AdAccount, reports: list[Report], source: Import) -> None:
    """They are those of the reports in force. A report that states none fits any account."""
    labels: dict[str, Callable[[str], str]] = {"platform": platform_label, "currency": str}
    for field, label in labels.items():
        own = {getattr(report, field) for report in reports if report.source_id == source.id} - {""}
        others = {getattr(report, field) for report in reports if report.source_id != source.id} - {""}
        if len(own) > 1:
            mixed = _("This file mixes %(kinds)s. Upload each report to an account of its own.")
            raise Problem(mixed % {"kinds": commas(sorted(map(label, own)))})
        if own and others and own != others:
            clash = _("This file's figures are %(file)s, but the account's are %(account)s. It needs its own account.")
            raise OtherAccount(clash % {"file": label(min(own)), "account": label(min(others))})
        setattr(account, field, min(own | others, default=""))


def check_signs(source: Import, allowed: frozenset[str]) -> None:
    """A file in $ names no currency, yet cannot share an account with one in ¥, whichever came first."""
    if not allowed:
        return
    others = source.account.imports.filter(reports__isnull=False, summary__isnull=False).exclude(id=source.id)
    # Spelt with `__`, the key leaves an exception in a cycle with its callers' frames, and so keeps the file's rows.
    possible = others.values_list(KeyTransform("possible_currencies", "summary"), flat=True)
    shown = [each for each in possible.distinct() if each]
    if not allowed.intersection(*shown):
        raise OtherAccount(
            _("This file's amounts are in another currency than the account's. It needs its own account.")
        )


def twins(identities: Identities, ids: dict[Key, int]) -> dict[str, set[tuple[int, int]]]:
    """A row under a name that several ids share replaces the rows of each of them, and each of theirs replaces it."""
    pairs: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for bare, known in identities.shared_names():
        both = ids[bare], ids[known]
        pairs[bare.dimension] |= {(one, other) for one in both for other in both}
    return pairs


def replay(reports: list[Report], due: set[Report], twins: dict[str, set[tuple[int, int]]]) -> None:
    for place, report in enumerate(reports):
        if report in due and (earlier := [each for each in reports[:place] if overlap(each, report)]):
            figures.replace(report, earlier, twins)


def overlap(one: Report, other: Report) -> bool:
    if one.cut != other.cut:
        return False
    if one.start and one.end and other.start and other.end:
        return one.start <= other.end and other.start <= one.end
    return True
