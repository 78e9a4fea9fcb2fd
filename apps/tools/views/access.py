from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.tools import actions
from apps.tools.forms.access import AccessForm
from apps.tools.views.lookup import tool_with


@allow(Role.OPERATOR)
def access(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    tool = tool_with(tool_id)
    form = AccessForm(tool, posted(request))
    if form.is_valid():
        with errors_on(form):
            actions.grant(
                member_of(request), tool, form.all_tags, form.cleaned_data["roles"], form.cleaned_data["members"]
            )
            messages.success(request, _("Saved."))
            return redirect("tools:access", tool.id)
    return render(request, "tools/access.html", {"tool": tool, "form": form})
