from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django_scopes import scope, scopes_disabled

from apps.accounts import audit
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.pulls.forms import ADDRESS, SECRETS, SOURCE_FORMS
from apps.ads.pulls.job import pull_report, responsible_for
from apps.ads.pulls.models import Pull, PullRun
from apps.core.errors import Conflict, Problem
from apps.core.outbound.settings import checked
from apps.core.text import storable
from apps.jobs.actions import enqueue
from apps.jobs.models import Job, State

MAX_PULLS = 20
KEPT_RUNS = 400


@transaction.atomic
def create_pull(by: Member, account: AdAccount, kind: str, settings: Mapping[str, Any], **schedule: Any) -> Pull:
    if account.simulated:
        raise Conflict(_("This account holds simulated figures. A real report needs an account of its own."))
    if Pull.objects.filter(account=account).count() >= MAX_PULLS:
        raise Problem(_("An account can have at most %(limit)d pulls.") % {"limit": MAX_PULLS})
    pull = Pull(organisation_id=account.organisation_id, account=account, kind=kind)
    save(by, pull, settings, schedule, "pull.create")
    return pull


@transaction.atomic
def change_pull(by: Member, pull: Pull, settings: Mapping[str, Any], **schedule: Any) -> None:
    """Only what is given changes. A secret that is left blank is kept."""
    lock(pull)
    save(by, pull, {**pull.settings, **settings} if settings else None, schedule, "pull.change")


def save(by: Member, pull: Pull, settings: Mapping[str, Any] | None, schedule: Mapping[str, Any], action: str) -> None:
    for name, value in schedule.items():
        setattr(pull, name, value)
    pull.name, pull.operator = " ".join(storable(pull.name).split()), by
    pull.language = translation.get_language() or ""
    pull.clean_fields(exclude=["settings"])
    if settings is not None:
        pull.settings, pull.sealed = checked(
            SOURCE_FORMS[pull.kind], settings, (pull.settings, pull.sealed), secrets=SECRETS, address=ADDRESS
        )
    today = pull.account.today()
    ran_today = not pull._state.adding and pull.runs.filter(scheduled=True, day=today).exists()
    pull.done_through = today if ran_today or pull.hour_on(today) <= timezone.now() else today - timedelta(1)
    pull.save()
    audit.record(by, action, pull, account=pull.account.name, kind=pull.kind, hour=pull.hour, enabled=pull.enabled)


@transaction.atomic
def delete_pull(by: Member, pull: Pull) -> None:
    """Its imports stay."""
    lock(pull)
    audit.record(by, "pull.delete", pull, account=pull.account.name)
    pull.delete()


@transaction.atomic
def pull_now(by: Member, pull: Pull) -> Job:
    lock(pull)
    if is_running(pull):
        raise Conflict(_("This pull is already running."))
    audit.record(by, "pull.start", pull, account=pull.account.name)
    return start(by, pull, scheduled=False)


def start_due() -> None:
    """Once for each of an account's days. After an outage, today's pull is made up and earlier ones are not."""
    with scopes_disabled():
        pulls = Pull.objects.filter(enabled=True).select_related("account", "organisation")
        due = [pull.id for pull in pulls if is_due(pull)]
        locked = list(pulls.filter(id__in=due).select_for_update(of=["self"], no_key=True, skip_locked=True))
    for pull in filter(is_due, locked):
        with scope(organisation=pull.organisation):
            if not is_running(pull) and (operator := responsible_for(pull)):
                pull.done_through = pull.account.today()
                pull.save(update_fields=["done_through"])
                with translation.override(pull.language):
                    start(operator, pull, scheduled=True)


def start(by: Member, pull: Pull, scheduled: bool) -> Job:
    window = pull.window()
    run = PullRun(
        organisation_id=pull.organisation_id,
        pull=pull,
        scheduled=scheduled,
        day=pull.account.today(),
        start=window.start,
        end=window.end,
    )
    run.job = job = enqueue(pull_report(run.id), by, subject=pull.name, link=pull.get_absolute_url())
    run.save()
    pull.runs.filter(id__in=pull.history().values("id")[KEPT_RUNS:]).delete()
    return job


def is_due(pull: Pull) -> bool:
    return bool(pull.next_at and pull.next_at <= timezone.now())


def is_running(pull: Pull) -> bool:
    return pull.runs.filter(job__state__in=[State.QUEUED, State.RUNNING]).exists()


def lock(pull: Pull) -> None:
    try:
        pull.refresh_from_db(from_queryset=Pull.objects.select_for_update(no_key=True))
    except Pull.DoesNotExist:
        raise Conflict(_("This pull has been deleted.")) from None
