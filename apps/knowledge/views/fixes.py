"""Correcting what the assistant answers from. Documents, the playground and traces share these buttons."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_filters import ChoiceFilter, FilterSet
from django_htmx.http import HttpResponseClientRefresh
from django_stubs_ext import StrOrPromise

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.core.refusals import from_htmx
from apps.knowledge.actions import documents as actions
from apps.knowledge.api.documents import find_passage
from apps.knowledge.forms.writing import AnswerForm, PassageForm
from apps.knowledge.models import Correction, Document, Passage, Source
from apps.knowledge.views.work import back

THAT_ARE = {
    "corrected": Q(lapsed=False, offline=False),
    "offline": Q(lapsed=False, offline=True),
    "lapsed": Q(lapsed=True),
}


class CorrectionFilter(FilterSet):  # type: ignore[misc]
    state = ChoiceFilter(
        label=_("State"),
        choices=[("corrected", _("Corrected")), ("offline", _("Offline")), ("lapsed", _("Lapsed"))],
        empty_label=_("All"),
        method=lambda rows, _name, state: rows.filter(THAT_ARE[state]),
    )


CORRECTIONS = Listing(
    title=_("Knowledge"),
    columns=[
        Column(_("Correction"), sort="document__title", template="knowledge/cells/correction.html"),
        Column(_("Member"), "made_by", minor=True),
        Column(_("Time"), "created_at", sort="created_at", minor=True),
        Column("", template="knowledge/cells/undo.html"),
    ],
    empty=_("Passages that you correct or take offline are listed here. Start from a search, a trace or a document."),
    search=["document__title", "original", "text", "question"],
    filters=CorrectionFilter,
    bulk=[
        Bulk(
            "undo",
            _("Undo"),
            lambda request, row: actions.undo_correction(member_of(request), row),
            confirm=_("Go back to the source's own words?"),
        )
    ],
)


def done(request: HttpRequest, document: Document, text: StrOrPromise) -> HttpResponse:
    """Reloading keeps the reader's place, and shows what the search finds now."""
    messages.success(request, text)
    return HttpResponseClientRefresh() if from_htmx(request) else back(request, document)


def dialog(request: HttpRequest, title: StrOrPromise, form: Form, passage: Passage | None = None) -> HttpResponse:
    return render(request, "knowledge/fix_dialog.html", {"heading": title, "form": form, "passage": passage})


def set_offline(by: Member, passage: Passage, offline: bool) -> Document:
    return actions.correct(by, passage, passage.text, passage.question, offline)


@allow(Role.OPERATOR)
def correct(request: HttpRequest, passage_id: UUID) -> HttpResponse:
    passage = find_passage(passage_id)
    form = PassageForm(posted(request), initial={"question": passage.question, "text": passage.text}, auto_id="fix_%s")
    if form.is_valid():
        with errors_on(form):
            document = actions.correct(member_of(request), passage, offline=passage.offline, **form.cleaned_data)
            return done(request, document, _("The correction is in force."))
    return dialog(request, _("Correct a passage"), form, passage)


@allow(Role.OPERATOR)
@require_POST
def take_offline(request: HttpRequest, passage_id: UUID) -> HttpResponse:
    return done(request, set_offline(member_of(request), find_passage(passage_id), True), _("The passage is offline."))


@allow(Role.OPERATOR)
@require_POST
def restore(request: HttpRequest, passage_id: UUID) -> HttpResponse:
    return done(request, set_offline(member_of(request), find_passage(passage_id), False), _("The passage is back."))


@allow(Role.OPERATOR)
@require_POST
def redo(request: HttpRequest, passage_id: UUID) -> HttpResponse:
    passage = find_passage(passage_id)
    actions.redo_passage(member_of(request), passage)
    return done(request, passage.document, _("It is being indexed again."))


@allow(Role.OPERATOR)
def add_answer(request: HttpRequest) -> HttpResponse:
    form = AnswerForm(posted(request), initial={"question": request.GET.get("question")}, auto_id="fix_%s")
    if form.is_valid():
        with errors_on(form):
            document = actions.add_answer(member_of(request), **form.cleaned_data)
            if not document.source.scenarios.filter(is_default=True).exists():
                text = _("Chat will not find it until “%(name)s” is among the default scenario's sources.")
                messages.warning(request, text % {"name": document.source})
            return done(request, document, _("The answer has been added."))
    return dialog(request, _("Add an answer"), form)


@allow(Role.OPERATOR)
def corrections(request: HttpRequest) -> HttpResponse:
    rows = Correction.objects.select_related("document", "made_by").defer("document__text", "document__outline")
    context = {"answers": Source.objects.filter(role="answers").first()}
    return render_list(request, CORRECTIONS, rows, "knowledge/corrections.html", context)


@allow(Role.OPERATOR)
@require_POST
def undo(request: HttpRequest, correction_id: UUID) -> HttpResponse:
    document = actions.undo_correction(member_of(request), get_object_or_404(Correction, id=correction_id))
    return done(request, document, _("The correction has been undone."))
