from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.agents.defined.catalogue import built_in_entries, entry_of, latest_of, own_agents
from apps.agents.defined.specs import MAX_TOOLS, Defined, Remote, spec_of
from apps.agents.workflow import MAX_QUESTION
from apps.knowledge.models import Scenario
from apps.tools.agents import CONTROLLER
from apps.tools.credentials import MAX_SECRET
from apps.tools.definition import MAX_DESCRIPTION, MAX_INSTRUCTIONS
from apps.tools.forms.controls import Text
from apps.tools.models import Registration, State


class AgentForm(forms.Form):
    name = Text(
        label=_("Name"), required=True, mono=True, hint="after_sales", help_text=_("It cannot be changed later.")
    )
    label = Text(label=_("Label"), max_length=100, help_text=_("What askers see while it runs."))
    description = Text(
        label=_("Description"),
        required=True,
        rows=2,
        max_length=MAX_DESCRIPTION,
        help_text=_("What it is for. Questions reach it by this and by its samples."),
    )
    samples = Text(
        label=_("Questions that it should answer"),
        rows=3,
        hint=_("One on each line"),
        help_text=_("A few, in the words of your advertisers. You can add more at any time."),
    )
    based_on = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, tool: Registration | None = None) -> None:
        super().__init__(data)
        if tool and tool.release and tool.release.latest:
            self.initial = {**dict(spec_of(latest_of(tool))), "based_on": tool.release.latest.number}
            del self.fields["name"], self.fields["samples"]

    def values_for(self, spec: type[Defined | Remote]) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name in spec.model_fields}


class DefinedForm(AgentForm):
    instructions = Text(
        label=_("Instructions"),
        required=True,
        rows=8,
        max_length=MAX_INSTRUCTIONS,
        help_text=_("Its role, the steps to take and the tone. Figures must come from its tools or documents."),
    )
    tools = forms.MultipleChoiceField(
        label=_("Tools"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Published tools that are offered to chat. One that writes still waits for the asker."),
    )
    scenario_id = forms.TypedChoiceField(label=_("Knowledge scenario"), required=False, empty_value=None)
    reads_reports = forms.BooleanField(label=_("It may read the ad account's reports"), required=False)

    def __init__(self, data: QueryDict | None, tool: Registration | None = None) -> None:
        super().__init__(data, tool)
        rows = Registration.objects.filter(state=State.PUBLISHED, tags__contains=[CONTROLLER]).order_by("name")
        offered = {row.name: row.name_and_label for row in rows.only("name", "kind", "label")}
        offered.pop(tool.name if tool else "", None)
        # One that it has stays in view, even if it has gone offline since.
        chosen = {name: offered.get(name, name) for name in self.initial.get("tools", ())}
        self.fields["tools"].choices = chosen | offered  # type: ignore[attr-defined]
        scenarios = Scenario.objects.order_by("name").values_list("id", "name")
        self.fields["scenario_id"].choices = [("", _("No documents")), *scenarios]  # type: ignore[attr-defined]

    def clean_tools(self) -> list[str]:
        if len(tools := list(self.cleaned_data["tools"])) > MAX_TOOLS:
            raise forms.ValidationError(_("An agent can have at most %(limit)d tools.") % {"limit": MAX_TOOLS})
        return tools

    def spec(self) -> Defined:
        return Defined(**self.values_for(Defined))


class RemoteForm(AgentForm):
    url = Text(
        label=_("Address"),
        required=True,
        mono=True,
        max_length=2000,
        hint="https://agent.example.com",
        help_text=_("Of a server that speaks Agent Protocol v1. It is sent the question, and nothing else."),
    )
    key = forms.CharField(
        label=_("Bearer token"),
        required=False,
        max_length=MAX_SECRET,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("It is stored encrypted, apart from the definition. Blank keeps the one that is saved."),
    )
    uses_key = forms.BooleanField(label=_("Send the saved token"), required=False)
    seconds = forms.FloatField(label=_("Time limit (seconds)"), min_value=0.1, max_value=120, initial=60)
    writes = forms.BooleanField(label=_("It can make changes: ask before each question is sent"), required=False)

    def spec(self) -> Remote:
        return Remote(**self.values_for(Remote))


FORMS: dict[str, type[DefinedForm | RemoteForm]] = {"defined": DefinedForm, "remote": RemoteForm}


class TrialForm(forms.Form):
    agent = forms.ChoiceField(label=_("Agent"))
    question = Text(label=_("Question"), required=True, rows=2, max_length=MAX_QUESTION)

    def __init__(self, member: Member, data: QueryDict | None = None, agent: str = "") -> None:
        super().__init__(data, initial={"agent": agent}, auto_id="try_%s")
        entries = [*map(entry_of, own_agents()), *built_in_entries()]
        self.fields["agent"].choices = [(each.name, each.label) for each in entries]  # type: ignore[attr-defined]
        accounts = AdAccount.visible_to(member).order_by("name")
        self.fields["account"] = forms.ModelChoiceField(
            accounts, label=_("Ad account"), required=False, empty_label="—", initial=accounts.first
        )
