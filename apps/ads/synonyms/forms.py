from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from apps.ads.models import AdAccount
from apps.ads.synonyms.models import MEANING_LENGTH, PHRASE_LENGTH, Synonym
from apps.ads.vocabulary import Dimension, Metric

IGNORE = "ignore"
TRIAL_LENGTH = 300


def as_words(terms: Iterable[Metric | Dimension]) -> list[tuple[str, Any]]:
    """A meaning is stored as words. The English label serves, whichever language the operator reads."""
    with translation.override("en"):
        return [(str(term.label), term.label) for term in terms]


class SynonymForm(forms.Form):
    """`kind` names the field that holds the meaning."""

    phrase = forms.CharField(label=_("Phrase"), max_length=PHRASE_LENGTH, help_text=_("As your advertisers type it."))
    kind = forms.ChoiceField(
        label=_("What it means"),
        widget=forms.RadioSelect,
        initial="metric",
        choices=[
            ("metric", _("A metric")),
            ("dimension", _("A dimension")),
            ("words", _("Other words")),
            (IGNORE, _("Nothing: ignore it")),
        ],
    )
    metric = forms.ChoiceField(label=_("Metric"), required=False, choices=lambda: as_words(Metric))
    dimension = forms.ChoiceField(label=_("Dimension"), required=False, choices=lambda: as_words(Dimension))
    words = forms.CharField(
        label=_("Other words"),
        required=False,
        max_length=MEANING_LENGTH,
        help_text=_("Words that the assistant already knows, such as “spend over 1000” or a campaign's name."),
    )

    @staticmethod
    def initial_for(synonym: Synonym) -> dict[str, str]:
        kinds = {"": IGNORE}
        kinds |= {words: "metric" for words, _label in as_words(Metric)}
        kinds |= {words: "dimension" for words, _label in as_words(Dimension)}
        kind = kinds.get(synonym.meaning, "words")
        return {"phrase": synonym.phrase, "kind": kind, kind: synonym.meaning}

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind", IGNORE)
        if kind != IGNORE and self.cleaned_data.get(kind) == "":
            self.add_error(kind, _("Say what the phrase means."))

    @property
    def meaning(self) -> str:
        return str(self.cleaned_data.get(self.cleaned_data["kind"], ""))


class TrialForm(forms.Form):
    """Names differ between accounts, so a question is read against one."""

    question = forms.CharField(label=_("Question"), max_length=TRIAL_LENGTH)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        accounts = AdAccount.objects.order_by("simulated", "name")
        self.fields["account"] = forms.ModelChoiceField(accounts, label=_("Ad account"), empty_label=None)
