"""Every write to ad accounts and imports. The caller has already found them among what the member may see."""

from os import SEEK_END
from pathlib import PurePath
from typing import IO, Any
from zoneinfo import available_timezones

from django.core.files import File
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.access import ASKERS
from apps.accounts.models import Member
from apps.accounts.notices import notify
from apps.ads.imports import store, uploads
from apps.ads.imports.job import import_file
from apps.ads.imports.summary import open_question
from apps.ads.models import AdAccount, ColumnMapping, Import, ImportState
from apps.ads.reports import Choices, check_size
from apps.ads.signals import imported
from apps.core.errors import Conflict, Problem
from apps.core.text import storable
from apps.jobs.actions import enqueue


@transaction.atomic
def create_account(member: Member, name: str, time_zone: str | None = None) -> AdAccount:
    account = AdAccount(organisation_id=member.organisation_id)
    _fill_in(account, name, time_zone)
    account.save()
    account.members.add(member)
    audit.record(member, "ad_account.create", account)
    return account


@transaction.atomic
def change_account(member: Member, account: AdAccount, name: str | None = None, time_zone: str | None = None) -> None:
    store.lock(account)
    _fill_in(account, name, time_zone)
    account.save(update_fields=["name", "time_zone"])
    audit.record(member, "ad_account.change", account, time_zone=account.time_zone)


def _fill_in(account: AdAccount, name: str | None, time_zone: str | None) -> None:
    if name is not None:
        account.name = " ".join(storable(name).split())
    if time_zone is not None:
        if time_zone not in available_timezones():
            raise Problem(_("That is not the name of a time zone, such as Asia/Shanghai."))
        account.time_zone = time_zone
    account.clean_fields()


@transaction.atomic
def grant(operator: Member, account: AdAccount, member: Member) -> None:
    if member.role not in ASKERS:
        raise Problem(_("Annotators cannot be given ad accounts."))
    if not account.members.contains(member):
        account.members.add(member)
        audit.record(operator, "ad_account.grant", account, member=member.username)
        notify(member, _("You can now use the ad account “%(name)s”.") % {"name": account}, account.get_absolute_url())


@transaction.atomic
def revoke(operator: Member, account: AdAccount, member: Member) -> None:
    if account.members.contains(member):
        account.members.remove(member)
        audit.record(operator, "ad_account.revoke", account, member=member.username)


def start_import(member: Member, account: AdAccount, file: "File[bytes]") -> Import:
    with transaction.atomic():
        source = keep_file(member, account, file, file.name or "")
        _start_job(member, source)
        audit.record(member, "import.upload", source, account=account.name)
    return source


def keep_file(member: Member, account: AdAccount, file: IO[bytes], path: str) -> Import:
    """An import that holds the file, and still needs a job to read it."""
    name = storable(PurePath(path).name)[-255:] or "report"
    check_size(name, file)
    source = Import.objects.create(
        organisation_id=account.organisation_id,
        account=account,
        name=name,
        size=file.seek(0, SEEK_END),
        uploaded_by=member,
    )
    uploads.save(source, file)
    return source


@transaction.atomic
def answer(member: Member, source: Import, choices: Choices) -> None:
    """Read the file again, knowing more. What was stored without a period stays until that has worked."""
    _lock(source)
    if not open_question(source) and source.state != ImportState.FAILED:
        raise Conflict(_("This import is not waiting for an answer."))
    given: dict[str, Any] = choices.model_dump(mode="json", exclude_defaults=True)
    source.choices |= given | {"mappings": source.choices.get("mappings", {}) | choices.mappings}
    _start_job(member, source)
    audit.record(member, "import.answer", source, **given)


@transaction.atomic
def move_to_new_account(member: Member, source: Import, name: str = "") -> AdAccount:
    _lock(source)
    question = open_question(source)
    if not question or question.kind != "account":
        raise Conflict(_("This import is not waiting for an account of its own."))
    source.account = create_account(member, name or PurePath(source.name).stem[:100], source.account.time_zone)
    source.question = None
    _start_job(member, source)
    audit.record(member, "import.move", source, account=source.account.name)
    return source.account


@transaction.atomic
def undo(member: Member, source: Import) -> None:
    _lock(source)
    if source.account.simulated:
        raise Conflict(_("Simulated figures cannot be undone. Delete the account to remove them."))
    if source.state != ImportState.IMPORTED:
        raise Conflict(_("Only an import that is in force can be undone."))
    store.withdraw(source)
    source.chunks.all().delete()
    source.undone_at = timezone.now()
    source.save(update_fields=["undone_at"])
    audit.record(member, "import.undo", source, account=source.account.name)
    imported.send(Import, account=source.account)


@transaction.atomic
def forget_mapping(member: Member, mapping: ColumnMapping) -> None:
    audit.record(member, "mapping.forget", mapping)
    mapping.delete()


def _lock(source: Import) -> None:
    """The account first, as storing does, or the two could wait for each other."""
    store.lock(source.account)
    source.refresh_from_db(from_queryset=Import.objects.select_for_update(no_key=True))


def _start_job(member: Member, source: Import) -> None:
    source.job = enqueue(import_file(source.id), member, subject=source.name, link=source.get_absolute_url())
    source.save()
