"""Who may open a page or call an operation. The middleware has already said who is asking."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from apps.accounts.models import ApiKey, Member, Role
from apps.core.errors import Forbidden

View = TypeVar("View", bound=Callable[..., object])

EVERYONE = tuple(Role)
ASKERS = (Role.ADVERTISER, Role.OPERATOR)


def member_of(request: HttpRequest) -> Member:
    return cast(Member, request.user)


def require(member: Member, roles: tuple[Role, ...]) -> None:
    if member.role not in roles:
        raise Forbidden(_("Your role does not allow this."))


def allow(*roles: Role) -> Callable[[View], View]:
    """Open a page to these roles. The middleware enforces it, and opens an unmarked page to nobody."""

    def mark(view: View) -> View:
        vars(view)["roles"] = roles
        return view

    return mark


def public(view: View) -> View:
    """Mark a page that needs no log-in."""
    vars(view)["public"] = True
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


def keys_of(viewer: Member) -> QuerySet[ApiKey]:
    """Members manage their own keys, and operators everyone's."""
    keys = ApiKey.objects.select_related("member").order_by("-created_at")
    return keys if viewer.is_operator else keys.filter(member=viewer)
