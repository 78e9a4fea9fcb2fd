import re

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.knowledge.glossary.browsing import named
from apps.knowledge.glossary.models import DEFINITION_LENGTH, NAME_LENGTH, Link, Term


class TermForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    aliases = forms.CharField(
        label=_("Aliases"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("One a line: abbreviations, code names, the name in another language."),
    )
    definition = forms.CharField(
        label=_("Definition"), required=False, widget=forms.Textarea({"rows": 4, "maxlength": DEFINITION_LENGTH})
    )
    staff_only = forms.BooleanField(
        label=_("Staff only"), required=False, help_text=_("The assistant does not use it for advertisers.")
    )

    def clean_aliases(self) -> list[str]:
        return re.split(r"[\r\n]+", self.cleaned_data["aliases"])


class RelationForm(forms.Form):
    kind = forms.TypedChoiceField(label=_("Relation"), choices=Link.choices, coerce=Link)
    target = forms.CharField(
        label=_("Other term"), max_length=NAME_LENGTH, widget=forms.TextInput({"list": "terms", "autocomplete": "off"})
    )

    def clean_target(self) -> Term:
        if term := named(self.cleaned_data["target"]):
            return term
        raise forms.ValidationError(_("The glossary has no such term. Add it first."))
