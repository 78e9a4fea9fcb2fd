from uuid import UUID

from django.contrib import messages
from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from apps.accounts.access import ASKERS, allow, member_of
from apps.accounts.models import Member, Role
from apps.ads import actions
from apps.ads.forms import AccountForm, SettingsForm
from apps.ads.goals.actions import set_target_roi
from apps.ads.imports.coverage import coverage
from apps.ads.models import AdAccount, Import, ImportState
from apps.ads.reports import platform_label
from apps.core.forms import errors_on
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.core.tables.archives import MAX_BYTES

ACCOUNTS = Listing(
    title=_("Ad accounts"),
    columns=[
        Column(_("Name"), sort="name", template="ads/account_cell.html"),
        Column(
            _("Platform"),
            lambda account: account.platform and platform_label(account.platform),
            sort="platform",
            minor=True,
        ),
        Column(_("Currency"), "currency", sort="currency", minor=True),
        Column(_("First day"), "first_day", sort="first_day", minor=True),
        Column(_("Last day"), "last_day", sort="last_day"),
    ],
    empty=_("Make an ad account, then drop in a report that your ad platform exported."),
    search=["name", "platform"],
    order="name",
)

IMPORTS = Listing(
    title=_("Imports"),
    columns=[
        Column(_("File"), "name", sort="name", link=Import.get_absolute_url),
        Column(_("State"), template="ads/import_state_cell.html"),
        Column(_("First day"), lambda source: source.summary and source.summary["start"], minor=True),
        Column(_("Last day"), lambda source: source.summary and source.summary["end"], minor=True),
        Column(
            pgettext_lazy("count", "Rows"),
            lambda source: source.summary and source.summary["rows"],
            numeric=True,
            minor=True,
        ),
        Column(_("Uploaded by"), "uploaded_by", minor=True),
        Column(_("Uploaded"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("Nothing has been imported yet. Drop a report above."),
    search=["name"],
    bulk=[
        Bulk(
            "undo",
            _("Undo"),
            lambda request, source: actions.undo(member_of(request), source),
            confirm=_("Remove the figures of these imports and bring back what they replaced?"),
        )
    ],
    live=lambda source: source.state == ImportState.WORKING,
)


def find_account(request: HttpRequest, account_id: UUID) -> AdAccount:
    return get_object_or_404(AdAccount.visible_to(member_of(request)), id=account_id)


@allow(*ASKERS)
def accounts(request: HttpRequest) -> HttpResponse:
    form = AccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form):
            return redirect(actions.create_account(member_of(request), **form.cleaned_data))
    rows = AdAccount.visible_to(member_of(request))
    rows = rows.annotate(first_day=Min("reports__start"), last_day=Max("reports__end"))
    return render_list(request, ACCOUNTS, rows, "ads/accounts.html", {"form": form})


@allow(*ASKERS)
def account(request: HttpRequest, account_id: UUID) -> HttpResponse:
    found = find_account(request, account_id)
    rows = found.imports.select_related("job", "uploaded_by")
    context = {"account": found, "cuts": coverage(found), "max_bytes": MAX_BYTES}
    return render_list(request, IMPORTS, rows, "ads/account.html", context)


@allow(*ASKERS)
def settings(request: HttpRequest, account_id: UUID) -> HttpResponse:
    member, found = member_of(request), find_account(request, account_id)
    initial = {"name": found.name, "time_zone": found.time_zone, "target_roi": found.target_roi}
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with errors_on(form):
            actions.change_account(member, found, form.cleaned_data["name"], form.cleaned_data["time_zone"])
            set_target_roi(member, found, form.cleaned_data["target_roi"])
            messages.success(request, _("Saved."))
            return redirect("ads:settings", found.id)
    context = {
        "account": found,
        "form": form,
        "deletable": found.deletable_by(member),
        "members": found.members.order_by("username"),
        "others": Member.objects.filter(role=Role.ADVERTISER).exclude(ad_accounts=found).order_by("username"),
    }
    return render(request, "ads/settings.html", context)


@allow(Role.OPERATOR)
@require_POST
def grant(request: HttpRequest, account_id: UUID) -> HttpResponse:
    found = find_account(request, account_id)
    actions.grant(member_of(request), found, get_object_or_404(Member.objects, id=request.POST.get("member")))
    return redirect("ads:settings", found.id)


@allow(Role.OPERATOR)
@require_POST
def revoke(request: HttpRequest, account_id: UUID, member_id: UUID) -> HttpResponse:
    found = find_account(request, account_id)
    actions.revoke(member_of(request), found, get_object_or_404(Member.objects, id=member_id))
    return redirect("ads:settings", found.id)
