from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django_htmx.http import HttpResponseClientRedirect
from django_scopes import scope

from apps.accounts.access import member_of, require
from apps.accounts.authentication import member_by_key
from apps.accounts.rates import count_write
from apps.core.errors import Busy, Forbidden
from apps.core.refusals import came_from, from_htmx, is_api, refuse


class MemberMiddleware:
    """Say who is asking, enter their organisation's scope, and guard every page.

    It is sync only, so that the scope and the view share one thread and one context.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if is_api(request):
            # Never the session: the API has no CSRF check, so a cookie must be worth nothing there.
            request.user = member_by_key(request.headers.get("Authorization", "")) or AnonymousUser()
        if not request.user.is_authenticated:
            return self.get_response(request)
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            try:
                count_write(member_of(request))
            except Busy as error:
                return refuse(request, error)
        with scope(organisation=member_of(request).organisation):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponseBase | None:
        if is_api(request) or getattr(view, "public", False):
            return None
        if not request.user.is_authenticated:
            return to_login(request)
        try:
            require(member_of(request), getattr(view, "roles", ()))
        except Forbidden as error:
            return refuse(request, error)
        return None


def to_login(request: HttpRequest) -> HttpResponseBase:
    """Come back afterwards to the page that the person was on, not to a fragment or a form's target."""
    is_page = request.method == "GET" and not from_htmx(request)
    response = redirect_to_login(request.get_full_path() if is_page else came_from(request) or "/")
    return HttpResponseClientRedirect(response.url) if from_htmx(request) else response
