from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.knowledge import pipeline
from apps.knowledge.actions.sources import set_pipeline
from apps.knowledge.api.sources import MAX_PREVIEW, find_source
from apps.knowledge.forms.pipeline import PipelineForm, SampleForm

PIECES_SHOWN = 60


@allow(Role.OPERATOR)
def settings(request: HttpRequest, source_id: UUID) -> HttpResponse:
    source = find_source(source_id)
    form = PipelineForm(posted(request), source)
    if form.is_valid():
        with errors_on(form):
            set_pipeline(member_of(request), source, form.pipeline)
            return redirect(source)
    sample = SampleForm(request.POST or request.GET, source)
    return render(request, "knowledge/pipeline.html", {"source": source, **previewed(form, sample)})


@allow(Role.OPERATOR)
@require_POST
def preview(request: HttpRequest, source_id: UUID) -> HttpResponse:
    source = find_source(source_id)
    context = previewed(PipelineForm(request.POST, source), SampleForm(request.POST, source))
    return render(request, "knowledge/preview.html", context)


def previewed(form: PipelineForm, sample: SampleForm) -> dict[str, object]:
    title, text = ("", "") if form.errors else sample.title_and_text()
    cleaned = pipeline.clean(text[:MAX_PREVIEW], form.pipeline)
    pieces = pipeline.pieces(cleaned, title, form.pipeline)
    return {
        "form": form,
        "sample": sample,
        "before": min(len(text), MAX_PREVIEW),
        "cut": len(text) > MAX_PREVIEW,
        "cleaned": cleaned,
        "pieces": pieces[:PIECES_SHOWN],
        "count": len(pieces),
        "more": max(0, len(pieces) - PIECES_SHOWN),
    }
