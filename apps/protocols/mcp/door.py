"""The ASGI application at /mcp. The SDK speaks the protocol; who may speak it is settled here, as for the API."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import OperationalError, connection
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_scopes import scope as organisation_scope
from ninja.errors import AuthenticationError
from starlette.responses import Response

from apps.accounts.access import ASKERS, require
from apps.accounts.authentication import member_by_key
from apps.accounts.rates import count_write
from apps.agents.workflow import account_for
from apps.core.errors import Forbidden, Problem
from apps.core.refusals import refuse, unavailable
from apps.protocols.asking import Options, read
from apps.protocols.mcp.visit import Visit

PATHS = ("/mcp", "/mcp/")


@dataclass
class WithMcp:
    """Every other path goes to `application`."""

    application: Callable[..., Awaitable[None]]

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] not in PATHS:
            await self.application(scope, receive, send)
            return
        request = ASGIRequest({**scope, "query_string": scope["query_string"].decode(errors="replace")}, BytesIO())
        with translation.override(translation.get_language_from_request(request)):
            found = await sync_to_async(admitted, thread_sensitive=False)(request)
            if isinstance(found, HttpResponse):
                await Response(found.content, found.status_code, dict(found.headers))(scope, receive, send)
                return
            # The SDK is slow to load, and most processes never need it.
            server = await sync_to_async(import_module, thread_sensitive=False)("apps.protocols.mcp.server")
            await server.serve(found, scope, receive, send)


def admitted(request: HttpRequest) -> Visit | HttpResponse:
    try:
        return visit_of(request)
    except (Problem, Http404, AuthenticationError, DisallowedHost) as error:
        return refuse(request, error)
    except OperationalError:
        return unavailable(request)
    finally:
        connection.close()


def visit_of(request: HttpRequest) -> Visit:
    host, origin = request.get_host(), request.headers.get("Origin")
    is_ours = origin and "://" in origin and url_has_allowed_host_and_scheme(origin, host)
    if origin and not is_ours and origin not in settings.CSRF_TRUSTED_ORIGINS:
        raise Forbidden(_("A page of another site cannot use this address."))
    if not (member := member_by_key(request.headers.get("Authorization", ""))):
        raise AuthenticationError
    require(member, ASKERS)
    count_write(member)
    options = read(Options, request.GET.dict())
    with organisation_scope(organisation=member.organisation):
        account = account_for(member, options.account_id)
    site = settings.PUBLIC_URL or f"{request.scheme}://{host}"
    return Visit(member, account.id if account else None, options.today, site)
