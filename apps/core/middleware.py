from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.utils.translation import gettext

from apps.core.refusals import REFUSABLE, is_api, refuse_on_page, respond
from apps.core.text import UNSTORABLE, storable


class InputMiddleware:
    """Keep from the views what Postgres would refuse, and answer the errors that are the user's to mend."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if UNSTORABLE.search(request.path):
            raise Http404
        response = self.get_response(request)
        if response.status_code == 405:
            allowed = response.get("Allow", "")
            response = respond(request, 405, gettext("This address takes only %(methods)s.") % {"methods": allowed})
            response["Allow"] = allowed
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        request.GET = cleaned(request.GET)  # type: ignore[assignment]
        # The API's parser cleans its forms, so that no upload is read before the key has been checked.
        if request.method == "POST" and not is_api(request):
            request.POST = cleaned(request.POST)  # type: ignore[assignment]

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return refuse_on_page(request, error) if isinstance(error, REFUSABLE) else None


def cleaned(values: QueryDict) -> QueryDict:
    result = QueryDict(mutable=True)
    for key, texts in values.lists():
        result.setlist(storable(key), [storable(text) for text in texts])
    return result
