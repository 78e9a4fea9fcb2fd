from django.contrib import messages
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import posted
from apps.traces.retention import actions
from apps.traces.retention.models import Retention

RetentionForm = modelform_factory(Retention, fields=["days"])


@allow(Role.OPERATOR)
def retention(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    form = RetentionForm(posted(request), instance=actions.retention_of(member.organisation_id))
    if form.is_valid():
        actions.choose(member, form.cleaned_data["days"])
        messages.success(request, _("Saved."))
        return redirect("traces:retention")
    return render(request, "traces/retention.html", {"form": form})
