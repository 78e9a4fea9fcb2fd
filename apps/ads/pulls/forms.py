from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.ads.pulls.models import MAX_WINDOW, Pull, PullKind
from apps.ads.pulls.window import check_marks
from apps.core.outbound.fields import AddressField, DatabaseForm, SecretField

SECRET_MARK = "{secret}"
EXAMPLE_QUERY = (
    "SELECT date, campaign, spend, clicks, orders, revenue\nFROM ad_days WHERE date BETWEEN {start} AND {end}"
)


class ScheduleForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    hour = forms.TypedChoiceField(
        label=_("Every day at"),
        coerce=int,
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
        initial=Pull._meta.get_field("hour").default,
        help_text=_("In the account's time zone."),
    )
    window_days = forms.IntegerField(
        label=_("Days to read"),
        min_value=1,
        max_value=MAX_WINDOW,
        initial=Pull._meta.get_field("window_days").default,
        help_text=_("They end yesterday. Reading them again brings in sales that the platform attributed late."),
    )
    with_today = forms.BooleanField(label=_("End with today instead"), required=False)
    enabled = forms.BooleanField(label=_("Pull on this schedule"), required=False, initial=True)


class UrlForm(forms.Form):
    url = AddressField(
        label=_("Address"),
        validators=[check_marks],
        help_text=_("It must answer with a report file. {start} and {end} stand for the first and the last day."),
    )
    login = forms.ChoiceField(
        label=_("Credentials"),
        initial="none",
        choices=[
            ("none", _("None needed")),
            ("basic", _("A user and a password")),
            ("bearer", _("A bearer token")),
            ("header", _("A key in a header")),
            ("address", _("A key in the address, written there as {secret}")),
        ],
    )
    user = forms.CharField(label=_("User"), required=False, max_length=200)
    header = forms.RegexField(r"\A[A-Za-z0-9_-]+\Z", label=_("Header's name"), required=False, max_length=100)
    password = SecretField(label=_("Password, token or key"), required=False, help_text=_("It is stored encrypted."))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        login = data.get("login", "none")
        needed = {"user": login == "basic", "header": login == "header", "password": login != "none"}
        for name, is_needed in needed.items():
            if not is_needed:
                data[name] = ""
            elif data.get(name) == "":
                self.add_error(name, self.fields[name].error_messages["required"])
        if "url" in data and (SECRET_MARK in data["url"]) != (login == "address"):
            self.add_error("url", _("Write {secret} in the address if the key goes there, and only then."))
        return data


class QueryForm(DatabaseForm):
    query = forms.CharField(
        label=_("Query"),
        max_length=20_000,
        validators=[check_marks],
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "class": "mono", "placeholder": EXAMPLE_QUERY}),
        help_text=_("One SELECT, with columns named as in a report. {start} and {end} are the first and the last day."),
    )


SOURCE_FORMS: dict[str, type[forms.Form]] = {PullKind.URL: UrlForm, PullKind.SQL: QueryForm}
SECRETS = ("password",)
# What says where the secret is sent.
ADDRESS = ("url", "login", "header", "engine", "host", "port", "tls")
