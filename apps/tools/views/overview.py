from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.access import allow
from apps.accounts.models import Role
from apps.tools.views.lookup import tool_with


@allow(Role.OPERATOR)
def overview(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    return render(request, "tools/tool_base.html", {"tool": tool_with(tool_id)})
