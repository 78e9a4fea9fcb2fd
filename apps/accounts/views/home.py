from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.accounts.access import EVERYONE, allow, member_of
from apps.accounts.models import Role
from apps.core.overview import gather

HOMES: dict[str, str] = {
    Role.OPERATOR: "accounts:overview",
    Role.ANNOTATOR: "labels:bench",
    Role.ADVERTISER: "chat:home",
}


@allow(*EVERYONE)
def home(request: HttpRequest) -> HttpResponse:
    return redirect(HOMES[member_of(request).role])


@allow(Role.OPERATOR)
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/overview.html", gather(request.GET))
