from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.forms import BaseForm, CharField
from django.http import HttpRequest, QueryDict

from apps.core.errors import Problem
from apps.core.refusals import explain


class LongText(CharField):
    """A browser sends each line break as two characters. They are one before the length is checked."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def time_zones() -> list[tuple[str, str]]:
    return [(zone, zone) for zone in sorted(available_timezones())]


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data: unlike `request.POST or None`, an empty submission still gets its errors."""
    return request.POST if request.method == "POST" else None


@contextmanager
def errors_on(form: BaseForm) -> Iterator[None]:
    """Show an action's refusal on the form, which keeps what was typed."""
    try:
        yield
    except (Problem, ValidationError) as error:
        form.add_error(None, explain(error)[1])
