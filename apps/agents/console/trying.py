"""The box that asks a question of any version."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.agents.envelope import Envelope
from apps.agents.turns import answer
from apps.agents.workflow import MAX_QUESTION, open_turn
from apps.releases.models import Release


class TrialForm(forms.Form):
    question = forms.CharField(label=_("Question"), max_length=MAX_QUESTION)
    version = forms.IntegerField(label=_("Version"), widget=forms.Select)
    account = forms.UUIDField(label=_("Ad account"), required=False, widget=forms.Select)

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="try_%s")

    @classmethod
    def blank(cls, member: Member, release: Release, number: int) -> "TrialForm":
        form = cls()
        form.initial["version"] = number
        numbers = release.versions.order_by("-number").values_list("number", flat=True)
        form.fields["version"].widget.choices = [(each, f"v{each}") for each in numbers]
        if accounts := list(AdAccount.visible_to(member).order_by("name").values_list("id", "name")):
            form.fields["account"].widget.choices = accounts
        else:
            del form.fields["account"]
        return form

    def ask(self, member: Member) -> Envelope:
        data = self.cleaned_data
        return answer(open_turn(member, data["question"], account_id=data["account"], configuration=data["version"]))
