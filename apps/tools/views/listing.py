from collections.abc import Callable

from django.db.models import Func, OuterRef, QuerySet, Subquery, TextField
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.errors import Problem
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.core.punctuation import colon
from apps.tools import actions
from apps.tools.agents import CONTROLLER
from apps.tools.models import Kind, Registration, Sample, State
from apps.tools.registry import registrations
from apps.tools.searching import SEARCHED


def tags_in_use() -> list[tuple[str, str]]:
    tags = Registration.objects.values_list(Func("tags", function="unnest", output_field=TextField()), flat=True)
    return [(tag, tag) for tag in sorted(tags.distinct())]


class ToolFilter(FilterSet):  # type: ignore[misc]
    kind = ChoiceFilter(label=_("Kind"), choices=Kind.choices, empty_label=_("All"))
    state = ChoiceFilter(label=_("State"), choices=State.choices, empty_label=_("All"))
    tag = ChoiceFilter(label=_("Tag"), choices=tags_in_use, empty_label=_("All"), method="with_tag")
    writes = ChoiceFilter(label=_("Effect"), choices=[("0", _("Reads")), ("1", _("Writes"))], empty_label=_("All"))

    def with_tag(self, rows: QuerySet[Registration], _name: str, tag: str) -> QuerySet[Registration]:
        return rows.filter(tags__contains=[tag])


def offer_to_chat(by: Member, tool: Registration) -> None:
    actions.grant(by, tool, tags=[*tool.tags, CONTROLLER])


def each(action: Callable[[Member, Registration], object]) -> Callable[[HttpRequest, Registration], None]:
    """Among many tools, a refusal has to say which one it is about."""

    def run(request: HttpRequest, tool: Registration) -> None:
        try:
            action(member_of(request), tool)
        except Problem as problem:
            raise Problem(colon(tool.name, problem)) from None

    return run


TOOLS = Listing(
    title=_("Tools"),
    columns=[
        Column(_("Tool"), sort="name", template="tools/list/name.html"),
        Column(_("Kind"), sort="kind", template="tools/list/kind.html", minor=True),
        Column(_("State"), sort="state", template="tools/list/state.html"),
        Column(_("Tags"), template="tools/list/tags.html", minor=True),
        Column(_("Samples"), sort="sample_count", template="tools/list/samples.html", numeric=True, minor=True),
        Column(_("Changed"), "updated_at", sort="updated_at", minor=True),
    ],
    empty=_("Register a tool, give it a few sample questions, and the assistant can use it at once."),
    search=SEARCHED,
    filters=ToolFilter,
    order="-updated_at",
    bulk=[
        Bulk("publish", _("Publish"), each(actions.publish_tool)),
        Bulk("offline", _("Take offline"), each(actions.take_offline), confirm=_("Take these tools offline?")),
        Bulk("offer", _("Offer to chat"), each(offer_to_chat)),
        Bulk("delete", _("Delete"), each(actions.delete_tool), confirm=_("Delete these tools, with their samples?")),
    ],
    downloads=[(_("Export"), "tools:export")],
)


@allow(Role.OPERATOR)
def tools(request: HttpRequest) -> HttpResponse:
    samples = Sample.objects.filter(tool=OuterRef("id")).values(count=Func("id", function="count"))
    rows = (
        registrations(member_of(request).organisation_id)
        .select_related("release__stable", "release__latest")
        .defer("release__stable__content", "release__latest__content")
        .annotate(sample_count=Subquery(samples))
    )
    return render_list(request, TOOLS, rows, "tools/list.html")
