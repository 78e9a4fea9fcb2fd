"""Who may open a page or call an operation. The middleware has already said who is asking."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from apps.accounts.models import Member, Role
from apps.core.errors import Forbidden

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

EVERYONE = tuple(Role)
ASKERS = (Role.ADVERTISER, Role.OPERATOR)


def member_of(request: HttpRequest) -> Member:
    return cast(Member, request.user)


def require(member: Member, roles: tuple[Role, ...]) -> None:
    if member.role not in roles:
        raise Forbidden(_("Your role does not allow this."))


def allow(*roles: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            require(member_of(request), roles)
            return view(request, *args, **kwargs)

        return cast(View, guarded)

    return decorate


def public(view: View) -> View:
    """Mark a page that needs no log-in."""
    return view


class Key(HttpBearer):
    def __init__(self, *roles: Role) -> None:
        super().__init__()
        self.roles = roles

    def authenticate(self, request: HttpRequest, token: str) -> Member | None:
        if not request.user.is_authenticated:
            return None
        require(member_of(request), self.roles)
        return member_of(request)
