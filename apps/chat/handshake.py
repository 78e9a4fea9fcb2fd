"""Who is at the other end of a socket. No middleware runs for one, so this does the same checks."""

from collections.abc import Mapping
from importlib import import_module
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from apps.accounts.access import ASKERS
from apps.accounts.models import Member


def request_of(scope: Mapping[str, Any]) -> HttpRequest:
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


def from_our_page(request: HttpRequest) -> bool:
    """Browsers send cookies with a socket from any site, or any port of this host. Only the origin tells."""
    origin = request.headers.get("Origin", "").lower()
    try:
        return urlsplit(origin).netloc == request.get_host().lower() or origin in settings.CSRF_TRUSTED_ORIGINS
    except (DisallowedHost, ValueError):
        return False


def asker_of(request: HttpRequest) -> Member | None:
    """Read afresh each time: a socket outlives a log-out, a new password, a disabling and a change of role."""
    store = import_module(settings.SESSION_ENGINE).SessionStore
    request.session = store(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = user = get_user(request)
    return user if isinstance(user, Member) and user.role in ASKERS else None
