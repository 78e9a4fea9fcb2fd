from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts.access import ASKERS, allow, member_of
from apps.ads import actions
from apps.ads.forms import answer_form
from apps.ads.imports.summary import open_question
from apps.ads.models import ColumnMapping, Import, ImportState
from apps.ads.reports import Choices
from apps.ads.views.accounts import find_account
from apps.core.errors import Problem
from apps.core.forms import errors_on
from apps.core.lists import Bulk, Column, Listing, render_list

MAPPINGS = Listing(
    title=_("Remembered columns"),
    columns=[
        Column(_("First used for"), "file_name", sort="file_name"),
        Column(_("Columns"), template="ads/mapping_cell.html"),
        Column(_("Made by"), "made_by", minor=True),
        Column(_("Created"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("When a file's columns are unknown, you say what they mean once. The answer is kept here."),
    search=["file_name"],
    bulk=[Bulk("forget", _("Forget"), lambda request, mapping: actions.forget_mapping(member_of(request), mapping))],
)


def find_import(request: HttpRequest, import_id: UUID) -> Import:
    return get_object_or_404(Import.visible_to(member_of(request)), id=import_id)


@allow(*ASKERS)
@require_POST
def upload(request: HttpRequest, account_id: UUID) -> HttpResponse:
    account, files = find_account(request, account_id), request.FILES.getlist("file")
    if not files:
        raise Problem(_("Choose a file first."))
    with transaction.atomic():
        sources = [actions.start_import(member_of(request), account, file) for file in files]
    return redirect(sources[0] if len(sources) == 1 else account)


@allow(*ASKERS)
def detail(request: HttpRequest, import_id: UUID) -> HttpResponse:
    source = find_import(request, import_id)
    question, form = open_question(source), None
    if question and question.kind != "account":
        form = answer_form(question, Choices(**source.choices), request.POST if request.method == "POST" else None)
        if form.is_valid():
            with errors_on(form):
                actions.answer(member_of(request), source, form.choices())
                return redirect(source)
    return render(request, "ads/import.html", {"source": source, "question": question, "form": form})


@allow(*ASKERS)
def status(request: HttpRequest, import_id: UUID) -> HttpResponse:
    source = find_import(request, import_id)
    response = render(request, "ads/import_status.html", {"source": source})
    if source.state != ImportState.WORKING:
        response["HX-Trigger"] = "import-finished"
    return response


@allow(*ASKERS)
@require_POST
def undo(request: HttpRequest, import_id: UUID) -> HttpResponse:
    source = find_import(request, import_id)
    actions.undo(member_of(request), source)
    messages.success(request, _("The import was undone, and what it had replaced is back."))
    return redirect(source)


@allow(*ASKERS)
@require_POST
def move(request: HttpRequest, import_id: UUID) -> HttpResponse:
    source = find_import(request, import_id)
    actions.move_to_new_account(member_of(request), source)
    return redirect(source)


@allow(*ASKERS)
def mappings(request: HttpRequest) -> HttpResponse:
    rows = ColumnMapping.visible_to(member_of(request)).select_related("made_by")
    return render_list(request, MAPPINGS, rows, "ads/mappings.html")
