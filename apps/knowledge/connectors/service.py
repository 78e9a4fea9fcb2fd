"""What the clients of JSON services share: patience with rate limits, and distrust of answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from time import sleep
from typing import Any, TypeVar

import httpx
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from apps.core import outbound
from apps.core.errors import Problem

Shape = TypeVar("Shape", bound=BaseModel)

WAITS = (1, 2, 4)
LONGEST_WAIT = 10
# After so many calls in a row that outlasted their retries, the rest of a sync fails at once.
PATIENCE = 3
MAX_DOCUMENTS = 20_000


@dataclass
class Service:
    name: str
    base_url: str
    # Whether an answer means "too many requests", for a service that does not say so with 429.
    throttled: Callable[[httpx.Response], bool] = lambda response: False
    _failures: list[Problem] = field(default_factory=list, init=False)

    def request(self, method: str, path: str, headers: Mapping[str, str], **options: Any) -> httpx.Response:
        """For calls that only read, since they are repeated when the service is busy or out of reach."""
        if len(self._failures) >= PATIENCE:
            raise Problem(str(self._failures[-1]))
        for wait in (*WAITS, None):
            asked = 0
            try:
                with outbound.client(headers=headers) as client:
                    response = client.request(method, self.base_url + path, **options)
            except outbound.Unreachable as error:
                failure: Problem = error
            else:
                facts = {"service": self.name, "status": response.status_code}
                if response.status_code == 429 or self.throttled(response):
                    failure = Problem(_("%(service)s is limiting requests. Sync again later.") % facts)
                elif response.status_code in (502, 503, 504):
                    failure = Problem(_("%(service)s is not available (HTTP %(status)s).") % facts)
                else:
                    self._failures.clear()
                    return response
                after = response.headers.get("retry-after", "")[:6]
                asked = int(after) if after.isdecimal() else 0
            if wait is None or asked > LONGEST_WAIT:
                break
            sleep(max(wait, asked))
        self._failures.append(failure)
        raise failure

    def read(self, shape: type[Shape], text: str | bytes) -> Shape:
        """An answer of another shape, such as a log-in page, must not pass for an empty list."""
        try:
            return shape.model_validate_json(text)
        except ValidationError:
            raise self.unexpected() from None

    def unexpected(self) -> Problem:
        return Problem(_("%(service)s did not answer as its API describes.") % {"service": self.name})


def check_count(count: int) -> None:
    if count > MAX_DOCUMENTS:
        raise Problem(_("There are more than %(limit)s documents. Use several sources.") % {"limit": MAX_DOCUMENTS})
