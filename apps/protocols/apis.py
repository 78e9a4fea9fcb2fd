from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from apps.accounts.access import ASKERS, Key
from apps.core.api import StorableParser
from apps.core.refusals import REFUSABLE, explain, respond


def protocol_api(name: str, bad_input: int) -> NinjaAPI:
    """An API that someone else has specified. `bad_input` is its one status for what we call 400 or 422."""
    api = NinjaAPI(urls_namespace=name, auth=Key(*ASKERS), parser=StorableParser(), openapi_url=None)

    def refuse(request: HttpRequest, error: Exception) -> HttpResponse:
        status, text = explain(error)
        return respond(request, bad_input if status in (400, 422) else status, text)

    for error in (*REFUSABLE, RequestDataTooBig):
        api.add_exception_handler(error, refuse)  # type: ignore[arg-type]
    return api
