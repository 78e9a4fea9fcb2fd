"""Recording an account, and forgetting the recordings that nothing uses."""

from dataclasses import replace
from hashlib import sha256
from uuid import UUID

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.ads.goals.reading import goals_of
from apps.ads.imports.sql import column_list, execute
from apps.ads.models import AdAccount, Figure
from apps.ads.query.catalog import Holding, Recorded, load
from apps.ads.recordings.models import RecordedFigure, RecordedReport, Recording

COLUMNS = column_list(
    [str(each.column) for each in Figure._meta.fields if each.name not in ("id", "report", "mentions")]
)


def locked(account_id: UUID) -> AdAccount:
    """An import takes the same lock, so none is seen half stored."""
    return AdAccount.objects.select_for_update(no_key=True).get(id=account_id)


@transaction.atomic
def record(account: AdAccount) -> Recording:
    """The account as it is now. While it stays so, the same recording is given again."""
    account = locked(account.id)
    catalog, goals = load(account), goals_of(account)
    content = Recorded(
        platform=catalog.platform,
        currency=catalog.currency,
        holdings=[copy_of(account, each) for each in catalog.holdings],
        entities=catalog.names.entities,
        goals=goals,
    )
    digest = sha256(f"{account.revision} {content.model_dump_json()}".encode()).hexdigest()
    recording, is_new = Recording.objects.defer("content").update_or_create(
        organisation_id=account.organisation_id,
        account=account,
        digest=digest,
        # So that it is not swept away before its new user is stored.
        defaults={"created_at": timezone.now()},
        create_defaults={"revision": account.revision, "content": content.model_dump(mode="json")},
    )
    if is_new:
        recording.reports.set(RecordedReport.objects.filter(id__in=[each.id for each in content.holdings]))
    return recording


def copy_of(account: AdAccount, holding: Holding) -> Holding:
    rows = f"FROM {Figure._meta.db_table} WHERE report_id = %s"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COUNT(*), SUM(hashtextextended(ROW({COLUMNS})::text, 0)) {rows}", [holding.id])
        digest = "{} {} {}".format(holding.id, *cursor.fetchone())
    copy, is_new = RecordedReport.objects.get_or_create(
        organisation_id=account.organisation_id, account=account, digest=digest
    )
    if is_new:
        table = RecordedFigure._meta.db_table
        execute(f"INSERT INTO {table} (report_id, {COLUMNS}) SELECT %s, {COLUMNS} {rows}", [copy.id, holding.id])
    return replace(holding, id=copy.id, is_recorded=True)


def forget(recordings: QuerySet[Recording]) -> None:
    for account_id in set(recordings.values_list("account", flat=True)):
        with transaction.atomic():
            locked(account_id)
            recordings.filter(account=account_id).only("id").delete()
            RecordedReport.objects.filter(account=account_id, recordings=None).delete()
