from dataclasses import replace
from io import BytesIO
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Problem
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.knowledge.actions import documents as actions
from apps.knowledge.api.documents import find_document
from apps.knowledge.api.sources import find_source
from apps.knowledge.files import MAX_BYTES
from apps.knowledge.forms.sources import schedule_label
from apps.knowledge.forms.writing import TagsForm
from apps.knowledge.models import Document, DocumentState, Passage
from apps.knowledge.views.fixes import set_offline
from apps.knowledge.views.points import points_panel
from apps.knowledge.views.work import back, work_on

OUTLINE_SHOWN = 100
IN_STATE = {
    "offline": Q(offline=True),
    "waiting": Q(state=DocumentState.WAITING),
    "ready": Q(state=DocumentState.READY, offline=False),
    "failed": Q(state=DocumentState.FAILED),
}
PASSAGES_THAT_ARE = {
    "chunk": Q(question=""),
    "point": ~Q(question=""),
    "written": Q(written_from__isnull=False),
    "corrected": Q(correction__isnull=False),
    "offline": Q(offline=True),
}


class DocumentFilter(FilterSet):  # type: ignore[misc]
    state = ChoiceFilter(
        label=_("State"),
        choices=[*DocumentState.choices, ("offline", _("Offline"))],
        empty_label=_("All"),
        method=lambda rows, _name, state: rows.filter(IN_STATE[state]),
    )


class PassageFilter(FilterSet):  # type: ignore[misc]
    only = ChoiceFilter(
        label=_("Show"),
        choices=[
            ("chunk", _("Chunks")),
            ("point", _("Knowledge points")),
            ("written", _("Model-written")),
            ("corrected", _("Corrected")),
            ("offline", _("Offline")),
        ],
        empty_label=_("All"),
        method=lambda rows, _name, only: rows.filter(PASSAGES_THAT_ARE[only]),
    )


def switch(request: HttpRequest, document: Document, offline: bool) -> None:
    actions.change_document(member_of(request), document, document.tags, offline)


DELETE = Bulk(
    "delete",
    _("Delete"),
    lambda request, row: actions.delete_document(member_of(request), row),
    confirm=_("Delete these documents, with their corrections?"),
)
DOCUMENTS = Listing(
    title=_("Documents"),
    columns=[
        Column(_("Document"), sort="title", template="knowledge/cells/document.html"),
        Column(_("State"), sort="state", template="knowledge/cells/document_state.html"),
        Column(_("Passages"), "pieces", numeric=True, minor=True),
        Column(_("Changed"), "updated_at", sort="updated_at", minor=True),
    ],
    empty=_("It has no documents yet."),
    search=["title", "key", "tags", "abstract", "error"],
    filters=DocumentFilter,
    order="-updated_at",
    bulk=[
        Bulk("offline", _("Take offline"), lambda request, row: switch(request, row, True)),
        Bulk("restore", _("Restore"), lambda request, row: switch(request, row, False)),
        Bulk("redo", _("Run again"), lambda request, row: actions.redo_document(member_of(request), row, fetch=True)),
    ],
)
PASSAGES = Listing(
    title=_("Passages"),
    columns=[Column(_("Chunks and knowledge points"), sort="position", template="knowledge/cells/passage.html")],
    empty=_("It has no passages yet."),
    search=["heading", "question", "text"],
    filters=PassageFilter,
    order="position",
    bulk=[
        Bulk("offline", _("Take offline"), lambda request, row: set_offline(member_of(request), row, True)),
        Bulk("restore", _("Restore"), lambda request, row: set_offline(member_of(request), row, False)),
    ],
    per_page=25,
)


@allow(Role.OPERATOR)
def of_source(request: HttpRequest, source_id: UUID) -> HttpResponse:
    source = find_source(source_id)
    context = work_on(source) | {
        "source": source,
        "counts": source.documents.aggregate(**{f"{name}_": Count("id", filter=q) for name, q in IN_STATE.items()}),
        "schedule": schedule_label(source.sync_minutes),
        "scenarios": source.scenarios.order_by("-is_default", "name"),
        "max_bytes": MAX_BYTES,
        **points_panel(source),
    }
    passages = Passage.objects.filter(document=OuterRef("id"), collection=source.collection_id)
    pieces = Subquery(passages.values("document").annotate(count=Count("id")).values("count"))
    rows: QuerySet[Any] = source.documents.defer("text", "outline").annotate(pieces=pieces)
    listing = DOCUMENTS if source.connector.listing else replace(DOCUMENTS, bulk=[*DOCUMENTS.bulk, DELETE])
    return render_list(request, listing, rows, "knowledge/source.html", context)


@allow(Role.OPERATOR)
@require_POST
def upload(request: HttpRequest, source_id: UUID) -> HttpResponse:
    """The page sends one file a request, so that together they may be of any size."""
    source, file = find_source(source_id), request.FILES.get("file")
    if not file:
        raise Problem(_("Choose a file first."))
    actions.add_file(member_of(request), source, file.name or "", file.size or 0, file)
    return HttpResponse(status=204)


@allow(Role.OPERATOR)
def detail(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = find_document(document_id)
    source = document.source
    context, busy = work_on(source, document.title), work_on(source)["live"]
    document.refresh_from_db(fields=["state", "error", "abstract", "outline"])
    outline = [(level, text) for level, text in document.outline if text != document.title]
    top = min((level for level, _text in outline), default=0)
    context |= {
        "document": document,
        "source": source,
        "live": context["live"] or (busy and document.state == DocumentState.WAITING),
        "outline": [(level - top, text) for level, text in outline[:OUTLINE_SHOWN]],
        "more_headings": max(0, len(outline) - OUTLINE_SHOWN),
        "has_file": source.uploads.filter(name=document.archive).exists(),
        "tags": TagsForm(initial={"tags": document.tags}),
        **points_panel(source, document),
    }
    rows = document.passages.filter(collection=source.collection_id)
    return render_list(request, PASSAGES, rows, "knowledge/document.html", context)


@allow(Role.OPERATOR)
@require_POST
def change(request: HttpRequest, document_id: UUID) -> HttpResponse:
    """What is not sent stays as it is."""
    document, form = find_document(document_id), TagsForm(request.POST)
    tags = form.cleaned_data["tags"] if "tags" in request.POST and form.is_valid() else document.tags
    offline = request.POST["offline"] == "yes" if "offline" in request.POST else document.offline
    actions.change_document(member_of(request), document, tags, offline)
    messages.success(request, _("Saved."))
    return back(request, document)


@allow(Role.OPERATOR)
@require_POST
def redo(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = find_document(document_id)
    actions.redo_document(member_of(request), document, fetch="fetch" in request.GET)
    return back(request, document)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = find_document(document_id)
    actions.delete_document(member_of(request), document)
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": document.title})
    return redirect(document.source)


@allow(Role.OPERATOR)
def download(request: HttpRequest, document_id: UUID) -> FileResponse:
    """For a member of a ZIP, the whole ZIP."""
    document = find_document(document_id)
    file = get_object_or_404(document.source.uploads, name=document.archive)
    return FileResponse(
        BytesIO(file.data), as_attachment=True, filename=file.name, content_type="application/octet-stream"
    )
