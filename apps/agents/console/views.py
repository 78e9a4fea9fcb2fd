from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.accounts.access import allow
from apps.accounts.models import Role


@allow(Role.OPERATOR)
def edit(request: HttpRequest) -> HttpResponse:
    return redirect("/")
