from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.ads.models import AdAccount
from apps.ads.pulls import actions
from apps.ads.pulls.forms import SECRETS, SOURCE_FORMS, ScheduleForm
from apps.ads.pulls.models import Outcome, Pull, PullKind
from apps.ads.views.accounts import find_account
from apps.core.forms import errors_on, posted
from apps.core.lists import Column, Listing, render_list

PULLS = Listing(
    title=_("Scheduled pulls"),
    columns=[
        Column(_("Name"), "name", sort="name", link=Pull.get_absolute_url),
        Column(_("Kind"), "get_kind_display", minor=True),
        Column(_("Last pull"), template="ads/pulls/latest.html"),
        Column(_("Next pull"), lambda pull: pull.next_at or _("Switched off"), minor=True),
    ],
    empty=_("Have the account fetch its report every day, from a URL or a database, so that mornings need no upload."),
    order="name",
)

RUNS = Listing(
    title=_("Past pulls"),
    columns=[
        Column(_("Started"), "created_at", sort="created_at"),
        Column(_("Result"), template="ads/pulls/result.html"),
        Column(_("First day"), "start", minor=True),
        Column(_("Last day"), "end", minor=True),
        Column(
            _("Started by"),
            lambda run: _("The schedule") if run.scheduled else run.job and run.job.started_by,
            minor=True,
        ),
    ],
    empty=_("It has not run yet. Pull now to see whether it works."),
    live=lambda run: run.outcome == Outcome.WORKING,
)


def find_pull(pull_id: UUID) -> Pull:
    return get_object_or_404(Pull.objects.select_related("account"), id=pull_id)


@allow(Role.OPERATOR)
def pulls(request: HttpRequest, account_id: UUID) -> HttpResponse:
    account = find_account(request, account_id)
    rows = Pull.objects.filter(account=account).select_related("account")
    return render_list(request, PULLS, rows, "ads/pulls/list.html", {"account": account, "kinds": PullKind.choices})


@allow(Role.OPERATOR)
def detail(request: HttpRequest, pull_id: UUID) -> HttpResponse:
    pull = find_pull(pull_id)
    return render_list(request, RUNS, pull.history(), "ads/pulls/detail.html", {"account": pull.account, "pull": pull})


@allow(Role.OPERATOR)
def new(request: HttpRequest, account_id: UUID, kind: str) -> HttpResponse:
    if kind not in SOURCE_FORMS:
        raise Http404
    return form_page(request, find_account(request, account_id), kind, None)


@allow(Role.OPERATOR)
def edit(request: HttpRequest, pull_id: UUID) -> HttpResponse:
    pull = find_pull(pull_id)
    return form_page(request, pull.account, pull.kind, pull)


def form_page(request: HttpRequest, account: AdAccount, kind: str, pull: Pull | None) -> HttpResponse:
    data, member = posted(request), member_of(request)
    initial = {name: getattr(pull, name) for name in ScheduleForm.base_fields} if pull else {}
    schedule = ScheduleForm(data, initial=initial)
    source = SOURCE_FORMS[kind](data, initial=pull.settings if pull else {})
    if pull and pull.sealed:
        for name in SECRETS:
            source.fields[name].help_text = _("One is saved. Leave this empty to keep it.")
    if schedule.is_valid():
        # The action checks these, since only it knows which secrets are already saved.
        settings = {field.name: field.data for field in source}
        source.errors.clear()
        with errors_on(schedule):
            try:
                if pull:
                    actions.change_pull(member, pull, settings, **schedule.cleaned_data)
                else:
                    pull = actions.create_pull(member, account, kind, settings, **schedule.cleaned_data)
            except ValidationError as error:
                for name, errors in error.message_dict.items():
                    source.add_error(name if name in source.fields else None, ValidationError(errors))
            else:
                messages.success(request, _("Saved."))
                return redirect(pull)
    context = {"account": account, "pull": pull, "schedule": schedule, "source": source, "kind": PullKind(kind)}
    return render(request, "ads/pulls/edit.html", context)


@allow(Role.OPERATOR)
@require_POST
def now(request: HttpRequest, pull_id: UUID) -> HttpResponse:
    pull = find_pull(pull_id)
    actions.pull_now(member_of(request), pull)
    return redirect(pull)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, pull_id: UUID) -> HttpResponse:
    pull = find_pull(pull_id)
    actions.delete_pull(member_of(request), pull)
    messages.success(request, _("The pull was deleted. Its imports stay."))
    return redirect("ads:pulls", pull.account_id)
