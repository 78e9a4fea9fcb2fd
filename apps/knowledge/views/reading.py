"""Where a citation opens. It shows passages and not the stored text, which has no corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.access import EVERYONE, allow, member_of
from apps.core.tables.table import INSIDE
from apps.knowledge.models import Passage
from apps.knowledge.pipeline import Pipeline
from apps.knowledge.pipeline.prose import without_overlap
from apps.knowledge.tools import readable

PER_PAGE = 100  # passages


@dataclass(frozen=True)
class Part:
    id: UUID
    # The headings that begin here, with their depths.
    headings: list[tuple[int, str]]
    questions: list[str]
    text: str
    cited: bool


@allow(*EVERYONE)
def read(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = readable(member_of(request), document_id)
    if not document:
        raise Http404
    passages = Passage.text_of(document)
    asked, number = request.GET.get("passage"), request.GET.get("page")
    cited = with_id(asked or "", passages)
    if cited and not number:
        number = str(passages.filter(position__lt=cited.position).count() // PER_PAGE + 1)
    page = Paginator(passages, PER_PAGE).get_page(number)
    overlaps = Pipeline.model_validate(document.source.built_with).overlap > 0
    context = {
        "document": document,
        "page": page,
        "parts": list(parts(list(page), cited, overlaps)),
        "gone": bool(asked and not cited),
    }
    return render(request, "knowledge/read.html", context)


def with_id(text: str, passages: QuerySet[Passage]) -> Passage | None:
    try:
        return passages.filter(id=UUID(text)).first()
    except ValueError:
        return None


def parts(passages: Sequence[Passage], cited: Passage | None, overlaps: bool) -> Iterator[Part]:
    """The wordings of one question are passages of their own, but their answer is shown once."""
    above: list[str] = []
    before = ""
    for _key, group in groupby(passages, lambda each: (each.heading, each.text) if each.question else each.id):
        same = list(group)
        shown = cited if cited and cited in same else same[0]
        path = shown.heading.split(INSIDE) if shown.heading else []
        kept = sum(path[:depth] == above[:depth] for depth in range(1, len(path) + 1))
        repeats = overlaps and path == above and not shown.question and shown != cited
        text = without_overlap(before, shown.text) if repeats else shown.text
        questions = [each.question for each in same if each.question]
        yield Part(shown.id, list(enumerate(path))[kept:], questions, text, shown == cited)
        above, before = path, shown.text
