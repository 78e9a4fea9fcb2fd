from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on
from apps.tickets import actions
from apps.tickets.console.forms import DigestsForm, RulesForm
from apps.tickets.models import Rules


@allow(Role.OPERATOR)
def settings(request: HttpRequest) -> HttpResponse:
    member, do = member_of(request), request.POST.get("do")
    rules, own = Rules.of(member.organisation_id), actions.subscription_of(member)
    initial = {name: getattr(rules, name) for name in RulesForm.base_fields}
    form = RulesForm(request.POST if do == "rules" else None, initial=initial)
    chosen = {"daily": own.daily, "weekly": own.weekly, "channels": list(own.channels.all())}
    digests = DigestsForm(member, request.POST if do == "digests" else None, initial=chosen)
    if form.is_valid():
        with errors_on(form):
            actions.set_rules(member, form.change())
            return saved(request)
    if digests.is_valid():
        with errors_on(digests):
            actions.subscribe(member, **digests.cleaned_data)
            return saved(request)
    return render(request, "tickets/settings.html", {"form": form, "digests": digests})


def saved(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("tickets:settings")
