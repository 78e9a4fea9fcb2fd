from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.accounts.access import ASKERS, allow, member_of
from apps.ads.calendar import actions
from apps.ads.calendar.forms import ChangeForm, NewSaleForm
from apps.ads.calendar.reading import FIRST_YEAR, LAST_YEAR, entries
from apps.ads.models import AdAccount
from apps.ads.views.accounts import find_account
from apps.core.forms import errors_on, posted


@allow(*ASKERS)
def calendar(request: HttpRequest, account_id: UUID) -> HttpResponse:
    account, form = find_account(request, account_id), NewSaleForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            return saved(request, account, actions.add_sale(member_of(request), account, **form.cleaned_data).year)
    years = {str(year): year for year in range(FIRST_YEAR, LAST_YEAR + 1)}
    year = years.get(request.GET.get("year", ""), account.today().year)
    context = {
        "account": account,
        "form": form,
        "year": str(year),
        "earlier": str(year - 1) if year > FIRST_YEAR else "",
        "later": str(year + 1) if year < LAST_YEAR else "",
        "entries": entries(account, year, year),
    }
    return render(request, "ads/calendar/year.html", context)


@allow(*ASKERS)
def sale(request: HttpRequest, account_id: UUID, key: str, year: int) -> HttpResponse:
    account = find_account(request, account_id)
    entry = actions.find_entry(account, key, year)
    form = ChangeForm(entry, posted(request))
    if form.is_valid():
        with errors_on(form):
            actions.change_sale(member_of(request), account, entry, **form.cleaned_data)
            return saved(request, account, year)
    return render(
        request, "ads/calendar/sale.html", {"account": account, "entry": entry, "form": form, "year": str(year)}
    )


@allow(*ASKERS)
@require_POST
def reset(request: HttpRequest, account_id: UUID, key: str, year: int) -> HttpResponse:
    account = find_account(request, account_id)
    actions.reset_sale(member_of(request), account, actions.find_entry(account, key, year))
    return saved(request, account, year)


def saved(request: HttpRequest, account: AdAccount, year: int) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(reverse("ads:calendar", args=[account.id], query={"year": year}))
