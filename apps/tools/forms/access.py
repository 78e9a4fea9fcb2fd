from uuid import UUID

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.accounts.access import ASKERS
from apps.accounts.models import Member, Role
from apps.tools.agents import AGENTS
from apps.tools.forms.controls import Text, split_tags
from apps.tools.models import Registration


class AccessForm(forms.Form):
    agents = forms.MultipleChoiceField(
        label=_("Agents that may use it"),
        choices=list(AGENTS.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Each is a tag of the tool. A change is in force from the next question."),
    )
    roles = forms.MultipleChoiceField(
        label=_("Roles that it is granted to"),
        choices=[(role, Role(role).label) for role in ASKERS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    members = forms.TypedMultipleChoiceField(
        label=_("Members that it is granted to, whatever their role"),
        coerce=UUID,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    tags = Text(label=_("Other tags"), help_text=_("Separated by commas."))

    def __init__(self, tool: Registration, data: QueryDict | None) -> None:
        initial = {
            "agents": [tag for tag in tool.tags if tag in AGENTS],
            "tags": ", ".join(tag for tag in tool.tags if tag not in AGENTS),
            "roles": tool.roles,
            "members": tool.member_ids,
        }
        super().__init__(data, initial=initial)
        members = Member.objects.filter(Q(role__in=ASKERS) | Q(id__in=tool.member_ids)).order_by("username")
        self.fields["members"].choices = [(each.id, str(each)) for each in members]  # type: ignore[attr-defined]

    @property
    def all_tags(self) -> list[str]:
        return [*self.cleaned_data["agents"], *split_tags(self.cleaned_data["tags"])]
