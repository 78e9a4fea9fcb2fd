"""What the page's own requests carry. Nobody types these, so a fault is refused rather than shown beside a field."""

from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from apps.core.moments import in_utc
from apps.traces.models import Rating


class Place(forms.Form):
    conversation = forms.UUIDField(required=False)
    account = forms.UUIDField(required=False)


class Opening(Place):
    text = forms.CharField()


class Drop(Place):
    # The import says better than a form can what is wrong with an empty file.
    file = forms.FileField(allow_empty_file=True)


class Screenshot(forms.Form):
    file = forms.FileField()


class Search(Place):
    search = forms.CharField(required=False)


class Earlier(forms.Form):
    before = forms.DateTimeField()

    def clean_before(self) -> datetime:
        return in_utc(self.cleaned_data["before"])


class Thumb(forms.Form):
    rating = forms.TypedChoiceField(choices=Rating, coerce=Rating, empty_value=None, required=False)


def checked(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form.cleaned_data
