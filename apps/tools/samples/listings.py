"""The list of all samples, and that of one tool."""

from collections.abc import Callable
from dataclasses import replace

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.access import member_of
from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.core.lists import Bulk, Column, Listing
from apps.llm.chores import model_for_chores
from apps.tools.models import Sample
from apps.tools.samples import actions
from apps.tools.samples.augmenting import augment
from apps.tools.samples.forms import AllSamplesFilter, SampleFilter
from apps.tools.samples.tasks import start_composing

FROM_EACH_SEED = 5

RowAction = Callable[[HttpRequest, Sample], object]


def for_row(action: Callable[[Member, QuerySet[Sample]], int]) -> RowAction:
    return lambda request, sample: action(member_of(request), Sample.objects.filter(id=sample.id))


def move_to(kind: Sample.Kind) -> RowAction:
    return lambda request, sample: actions.change_sample(member_of(request), sample, kind=kind)


def reject(request: HttpRequest, sample: Sample) -> None:
    if not for_row(actions.reject_samples)(request, sample):
        raise Problem(_("“%(text)s” is already approved. Delete it instead.") % {"text": sample})


def generate(request: HttpRequest, seed: Sample) -> None:
    if model_for_chores(seed.organisation_id):
        start_composing(member_of(request), seed.tool, FROM_EACH_SEED, [seed.id])
    elif not augment(member_of(request), seed.tool, FROM_EACH_SEED, [seed.id]):
        raise Problem(_("Nothing new could be made from “%(text)s”.") % {"text": seed})


TOOL = Column(
    _("Tool"),
    "tool.name",
    sort="tool__name",
    link=lambda row: reverse("samples:of_tool", args=[row.tool_id]),
    minor=True,
)
ALL = Listing(
    title=_("Samples"),
    columns=[
        Column(_("Question"), sort="text", template="tools/samples/text.html"),
        TOOL,
        Column(_("Kind"), sort="kind", template="tools/samples/kind.html"),
        Column(_("Origin"), sort="origin", template="tools/samples/origin.html", minor=True),
        Column(_("Added"), "created_at", sort="created_at", minor=True),
        Column(_("State"), sort="approved", template="tools/samples/state.html"),
    ],
    empty=_("Samples are questions that show what a tool is for. Add them on a tool's page, or import a sheet."),
    search=["text", "tool__name"],
    filters=AllSamplesFilter,
    bulk=[
        Bulk("approve", _("Approve"), for_row(actions.approve_samples)),
        Bulk("reject", _("Reject"), reject),
        Bulk("generate", _("Generate from these"), generate),
        Bulk("positive", _("Make positive"), move_to(Sample.Kind.POSITIVE)),
        Bulk("negative", _("Make negative"), move_to(Sample.Kind.NEGATIVE)),
        Bulk("evaluation", _("Use for evaluation"), move_to(Sample.Kind.EVALUATION)),
        Bulk("delete", _("Delete"), for_row(actions.delete_samples), confirm=_("Delete these samples?")),
    ],
)
OF_TOOL = replace(
    ALL,
    columns=[column for column in ALL.columns if column is not TOOL],
    empty=_("Add five to ten questions that this tool answers, so that the assistant knows when to use it."),
    search=["text"],
    filters=SampleFilter,
)
