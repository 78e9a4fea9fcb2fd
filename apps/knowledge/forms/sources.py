from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.knowledge.actions.scenarios import NAME_LENGTH
from apps.knowledge.connectors.base import Connector
from apps.knowledge.models import Source

SETTING = "setting_"
SCHEDULES: dict[int | None, StrOrPromise] = {
    None: _("Only by hand"),
    15: _("Every 15 minutes"),
    60: _("Every hour"),
    6 * 60: _("Every 6 hours"),
    24 * 60: _("Every day"),
    7 * 24 * 60: _("Every week"),
}


def schedule_label(minutes: int | None) -> StrOrPromise:
    return SCHEDULES.get(minutes) or _("Every %(minutes)d minutes") % {"minutes": minutes}


class SourceForm(forms.Form):
    """What every source has, around the fields of its connector."""

    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    sync_minutes = forms.TypedChoiceField(label=_("Sync"), required=False, coerce=int, empty_value=None)
    staff_only = forms.BooleanField(
        label=_("For staff only"),
        required=False,
        help_text=_("Advertisers get no answers from it, and cannot open its documents."),
    )

    def __init__(self, data: QueryDict | None, connector: Connector, source: Source | None = None) -> None:
        initial = {name: getattr(source, name) for name in self.base_fields} | {"name": str(source)} if source else {}
        initial |= {SETTING + name: value for name, value in source.settings.items()} if source else {}
        super().__init__(data, initial=initial)
        own = connector.form().fields
        for name in connector.secrets:
            # Only what has just been typed can come back, with a form's errors: `initial` holds no secret.
            own[name].widget.render_value = True
            if source and source.sealed:
                own[name].required = False
                own[name].widget.attrs["placeholder"] = _("Leave it blank to keep what is stored")
        self.fields |= {SETTING + name: field for name, field in own.items()}
        self.order_fields(["name", *(SETTING + name for name in own)])
        if connector.listing:
            # The API can set any number of minutes.
            offered = dict.fromkeys([*SCHEDULES, initial.get("sync_minutes")])
            self.fields["sync_minutes"].choices = [(each or "", schedule_label(each)) for each in offered]  # type: ignore[attr-defined]
        else:
            del self.fields["sync_minutes"]

    @property
    def values(self) -> dict[str, Any]:
        """As the actions take them."""
        data = self.cleaned_data
        settings = {name.removeprefix(SETTING): value for name, value in data.items() if name.startswith(SETTING)}
        return {name: data.get(name) for name in self.base_fields} | {"settings": settings}

    def add_setting_errors(self, error: ValidationError) -> None:
        for name, errors in error.error_dict.items():
            for each in errors:
                self.add_error(SETTING + name if SETTING + name in self.fields else None, each)
