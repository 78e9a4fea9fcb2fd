from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import ASKERS, allow, member_of
from apps.ads.goals import actions
from apps.ads.goals.forms import PlansForm
from apps.ads.goals.plans import RECENT_DAYS, plans_of
from apps.ads.views.accounts import find_account
from apps.core.forms import errors_on, posted

PER_PAGE = 50


@allow(*ASKERS)
def plans(request: HttpRequest, account_id: UUID) -> HttpResponse:
    account, search, data = find_account(request, account_id), request.GET.get("q", ""), posted(request)
    found = plans_of(account, search)
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    # An import may have changed the order since the page was drawn.
    shown = list(page) if data is None else [plan for plan in found if f"budget_{plan.id}" in data]
    form = PlansForm(shown, data)
    if form.is_valid():
        with errors_on(form):
            if changes := form.changes():
                actions.set_plan_goals(member_of(request), account, changes)
                messages.success(request, _("Saved."))
            where = {"q": search, "page": request.POST.get("page", page.number)}
            return redirect(f"{request.path}?{urlencode({name: value for name, value in where.items() if value})}")
    context = {"account": account, "form": form, "page": page, "search": search, "days": RECENT_DAYS}
    return render(request, "ads/goals/plans.html", context)
