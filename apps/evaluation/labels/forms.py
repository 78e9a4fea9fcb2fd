from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.core.forms import LongText
from apps.evaluation.cases.models import Reason
from apps.evaluation.labels import queues
from apps.evaluation.labels.judgement import MAX_NOTE, MAX_REFERENCE, Judgement
from apps.evaluation.labels.models import Aspect, Category, Label, Queue, Verdict
from apps.evaluation.labels.reviewing import Choice
from apps.evaluation.scoring.expectation import MAX_PHRASES
from apps.traces.models import Route, Status

MAX_WORDS, MAX_WORD, MAX_PHRASE = 20, 100, 500
CATEGORY_KEYS = dict(zip(Category.values, "12345", strict=True))
ASPECT_KEYS = dict(zip(Aspect.values, "qwe", strict=True))


def area(key: str, rows: int = 2) -> forms.Textarea:
    return forms.Textarea({"rows": rows, "data-key": key})


class Lines(forms.Field):
    def __init__(self, most: int, longest: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.most, self.longest = most, longest

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        lines = list(dict.fromkeys(filter(None, map(str.strip, (value or "").splitlines()))))
        if len(lines) > self.most or any(len(line) > self.longest for line in lines):
            message = _("At most %(most)d lines, each of at most %(longest)d characters.")
            raise forms.ValidationError(message % {"most": self.most, "longest": self.longest})
        return lines


class LabelForm(forms.Form):
    verdict = forms.ChoiceField(choices=Verdict, error_messages={"required": _("Choose good or bad first.")})
    category = forms.ChoiceField(choices=Category, required=False)
    reference = LongText(label=_("Right answer"), required=False, max_length=MAX_REFERENCE, widget=area("r"))
    must_contain = Lines(MAX_PHRASES, MAX_PHRASE, label=_("Required phrases"), widget=area("m"))
    must_not_contain = Lines(MAX_PHRASES, MAX_PHRASE, label=_("Forbidden phrases"), widget=area("x"))
    tool = forms.CharField(
        label=_("Right tool"),
        required=False,
        max_length=64,
        widget=forms.TextInput({"data-key": "t", "list": "tools", "autocomplete": "off"}),
    )
    note = LongText(label=_("Note"), required=False, max_length=MAX_NOTE, widget=area("n", 1))

    def __init__(self, data: Any = None, label: Label | None = None) -> None:
        initial = Judgement.of(label).model_dump(mode="json") | label.scores if label else {}
        super().__init__(data, initial=initial)
        for aspect in Aspect:
            self.fields[aspect.value] = forms.IntegerField(label=aspect.label, min_value=1, max_value=5, required=False)
        for name in ("must_contain", "must_not_contain"):
            self.fields[name].widget.attrs["placeholder"] = _("One a line")

    @property
    def categories(self) -> list[tuple[Category, str]]:
        return [(each, CATEGORY_KEYS[each]) for each in Category]

    @property
    def aspects(self) -> list[tuple[forms.BoundField, str]]:
        return [(self[name], key) for name, key in ASPECT_KEYS.items()]

    def judgement(self) -> Judgement:
        said = {name: value for name, value in self.cleaned_data.items() if value}
        scores = {name: said.pop(name) for name in Aspect.values if name in said}
        return Judgement.model_validate(said | {"scores": scores})


class ReviewForm(forms.Form):
    choice = forms.TypedChoiceField(
        choices=[(each.value, each.value) for each in Choice],
        coerce=Choice,
        error_messages={"required": _("Make a choice first.")},
    )
    note = LongText(label=_("Note"), required=False, max_length=MAX_NOTE, widget=area("n"))


def ticks(label: Any, choices: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple)


class QueueForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    reasons = ticks(_("Returned because"), Reason.choices)
    routes = ticks(_("Route"), Route.choices)
    statuses = ticks(_("Status"), Status.choices)
    words = Lines(
        MAX_WORDS,
        MAX_WORD,
        label=_("The question has one of these words"),
        help_text=_("One a line"),
        widget=forms.Textarea({"rows": 2}),
    )
    annotators = ticks(_("Reserved for"), lambda: [(str(each.id), str(each)) for each in queues.staff()])
    double = forms.BooleanField(
        label=_("Double labelling"),
        required=False,
        help_text=_("Two people label each case, and neither sees the other's label. An operator settles conflicts."),
    )

    def __init__(self, data: Any, queue: Queue) -> None:
        initial = {name: getattr(queue, name) for name in self.base_fields}
        super().__init__(data, initial=initial | {"annotators": [str(each.id) for each in queue.annotators.all()]})


class ApprovalForm(forms.Form):
    question = LongText(label=_("Question"), max_length=10_000, widget=forms.Textarea({"rows": 2}))
    answer = LongText(label=_("Answer"), max_length=MAX_REFERENCE, widget=forms.Textarea({"rows": 6}))
