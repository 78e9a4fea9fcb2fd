"""The one place where an error becomes a response: a `detail`, a toast, a message or an error page."""

import sys
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core import exceptions
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from ninja import errors as ninja

from apps.core.errors import Problem
from apps.core.outages import is_outage
from apps.core.punctuation import colon, semicolons
from apps.core.rates import TooOften
from apps.core.text import storable

TOO_LARGE = (exceptions.RequestDataTooBig, exceptions.TooManyFieldsSent, exceptions.TooManyFilesSent)
REFUSABLE = (Problem, Http404, exceptions.ValidationError, ninja.ValidationError, ninja.HttpError, *TOO_LARGE)
# The paths that take a key and no session, and the body of a refusal there, from its status and its text.
APIS: dict[str, Callable[[int, str], dict[str, Any]]] = {"/api/": lambda status, text: {"detail": text}}


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith(tuple(APIS))


def from_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def came_from(request: HttpRequest) -> str | None:
    """The page of ours that sent this request."""
    url = request.headers.get("Referer")
    return url if url_has_allowed_host_and_scheme(url, request.get_host()) else None


def explain(error: Exception) -> tuple[int, str]:
    match error:
        case Problem():
            return error.status, str(error)
        case Http404():
            return 404, _("This does not exist, or it is not yours to see.")
        case exceptions.PermissionDenied():
            return 403, _("Your role does not allow this.")
        case exceptions.ValidationError() if hasattr(error, "error_dict"):
            return 422, " ".join(colon(field, " ".join(texts)) for field, texts in error.message_dict.items())
        case exceptions.ValidationError():
            return 422, " ".join(error.messages)
        case ninja.ValidationError():
            return 422, semicolons(colon(field_name(each["loc"]), each["msg"]) for each in error.errors[:10])
        case ninja.AuthenticationError():
            return 401, _("Send a valid API key in the header “Authorization: Bearer KEY”.")
        case ninja.HttpError(__cause__=Problem() as cause):
            return explain(cause)
        case ninja.HttpError():
            return error.status_code, colon(error, error.__cause__) if error.__cause__ else str(error)
        case _ if isinstance(error, TOO_LARGE):
            return 413, _("The request is too large.")
        case exceptions.DisallowedHost():
            return 400, _("This server does not answer to that host name.")
        case MultiPartParserError():
            return 400, _("The upload is not well-formed multipart data.")
    return 400, _("The request could not be read.")


def field_name(location: tuple[str | int, ...]) -> str:
    """Leave out where a value came from and, for a body, the name of the operation's own argument."""
    path = location[2:] if location[0] == "body" else location[1:]
    return ".".join(map(str, path or location[:1]))


def refuse(request: HttpRequest, exception: Exception) -> HttpResponse:
    response = respond(request, *explain(exception))
    if isinstance(exception, TooOften):
        response["Retry-After"] = exception.seconds
    return response


def respond(request: HttpRequest, status: int, text: str) -> HttpResponse:
    text = storable(text)
    if is_api(request):
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        body = next(shape(status, text) for prefix, shape in APIS.items() if request.path_info.startswith(prefix))
        return JsonResponse(body, status=status, headers=headers, json_dumps_params={"ensure_ascii": False})
    if from_htmx(request):
        toast = render_to_string("core/toast.html", {"text": text, "tone": "error"})
        swap = {"HX-Retarget": "#toasts", "HX-Reswap": "beforeend", "HX-Reselect": ".toast", "HX-Push-Url": "false"}
        return HttpResponse(toast, status=status, headers=swap)
    # Without the request, this page needs no session or database, either of which may be what failed.
    return HttpResponse(render_to_string("core/error.html", {"status": status, "text": text}), status=status)


def refuse_on_page(request: HttpRequest, error: Exception) -> HttpResponse:
    """A button that could not do its work leaves people on their page, with the reason."""
    status, text = explain(error)
    back = came_from(request)
    if back and request.method == "POST" and status not in (403, 404) and not from_htmx(request):
        messages.error(request, storable(text))
        return HttpResponseRedirect(back)
    return respond(request, status, text)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return respond(request, 403, _("This page has expired. Reload it and try again."))


def unavailable(request: HttpRequest) -> HttpResponse:
    response = respond(request, 503, _("The database cannot be reached just now. Please try again in a moment."))
    response["Retry-After"] = "5"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it handles the error, also one that a middleware raised.
    if is_outage(sys.exception()):
        return unavailable(request)
    return respond(request, 500, _("Something went wrong on our side. The server's log has the details."))
