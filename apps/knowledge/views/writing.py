"""The editor. Each of its tabs posts the form here, so that the server alone converts between HTML and Markdown."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.knowledge.actions import documents as actions
from apps.knowledge.api.documents import find_document
from apps.knowledge.api.sources import find_source
from apps.knowledge.forms.writing import DocumentForm
from apps.knowledge.models import Document, Source


@allow(Role.OPERATOR)
def write(request: HttpRequest, source_id: UUID) -> HttpResponse:
    return editor(request, find_source(source_id), Document())


@allow(Role.OPERATOR)
def edit(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = find_document(document_id)
    return editor(request, document.source, document)


def editor(request: HttpRequest, source: Source, document: Document) -> HttpResponse:
    actions.require_own_documents(source)
    values = {"title": document.title, "text": document.text, "tags": document.tags}
    form, tab = DocumentForm(posted(request), initial=values), request.POST.get("tab")
    if form.is_valid() and not tab:
        with errors_on(form):
            given = {name: form.cleaned_data[name] for name in values}
            saved = actions.write_document(member_of(request), source, document.key, **given)
            messages.success(request, _("Saved."))
            return redirect(saved)
    if form.is_bound:
        values = {name: form.cleaned_data.get(name, form[name].data) for name in values}
    context = {
        "source": source,
        "document": document if document.key else None,
        "form": DocumentForm(initial=values) if tab else form,
        "text": values["text"] or "",
        "markdown": tab == "markdown" if tab else form.is_bound and "html" not in request.POST,
    }
    return render(request, "knowledge/editor.html", context)
