from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.core.text import read_json
from apps.tools import context
from apps.tools.checking import Schema
from apps.tools.forms.controls import Text, faults_of
from apps.tools.inputs import Input, arguments_from, inputs_of
from apps.tools.tool import Arguments

PREFIX = "argument-"


class TrialForm(forms.Form):
    """The arguments of a trial run, in a form made from the schema or as JSON."""

    mode = forms.ChoiceField(choices=[("form", _("Form")), ("json", "JSON")], required=False)
    raw = Text(label=_("Arguments"), rows=6, mono=True, hint="{}")

    def __init__(self, member: Member, parameters: Schema, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="trial-%s")
        self.parameters = parameters
        self.typed = {name.removeprefix(PREFIX): str(self.data[name]) for name in self.data if name.startswith(PREFIX)}
        accounts = context.ad_accounts(member).order_by("name")
        self.fields["account"] = forms.ModelChoiceField(
            accounts, label=_("Ad account"), required=False, empty_label="—", initial=accounts.first
        )

    @property
    def inputs(self) -> list[Input]:
        return inputs_of(self.parameters, self.typed)

    def from_form(self) -> Arguments:
        return arguments_from(self.parameters, {name: text.replace("\r\n", "\n") for name, text in self.typed.items()})

    def call(self) -> tuple[Arguments, UUID | None]:
        """The arguments, and the ad account."""
        if not self.is_valid():
            raise Problem(" ".join(faults_of(self)))
        account = self.cleaned_data["account"]
        return self.from_json() if self.cleaned_data["mode"] == "json" else self.from_form(), account and account.id

    def from_json(self) -> Arguments:
        try:
            arguments = read_json(self.cleaned_data["raw"] or "{}")
        except ValueError as error:
            raise Problem(_("The arguments are not valid JSON: %(cause)s") % {"cause": error}) from None
        if not isinstance(arguments, dict):
            raise Problem(_("The arguments must be a JSON object."))
        return arguments
