from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.errors import Problem
from apps.core.forms import errors_on, posted
from apps.core.lists import Column, Listing, Searched, Worded, render_list
from apps.core.punctuation import colon, commas
from apps.evaluation.cases.models import Case
from apps.evaluation.datasets import actions, files
from apps.evaluation.datasets.adding import add_cases
from apps.evaluation.datasets.entries import Directory, items_of
from apps.evaluation.datasets.forms import CasesForm, ImportForm, ItemForm, NameForm, NewForm
from apps.evaluation.datasets.history import changes_in
from apps.evaluation.datasets.models import Dataset, DatasetVersion, Item
from apps.evaluation.datasets.reading import Reading, read

SEARCHED = ["question", "note"]
NAMED: Searched = ["name", "description", Worded("kind", Dataset.built_in_titles)]

DATASETS = Listing(
    title=_("Datasets"),
    columns=[
        Column(_("Name"), "title", sort="name", link=Dataset.get_absolute_url),
        Column(_("Description"), "purpose", minor=True),
        Column(_("Items"), "count", sort="count", numeric=True),
        Column(_("Version"), "number", numeric=True),
        Column(_("Updated"), "updated_at", sort="updated_at", minor=True),
    ],
    empty="",
    search=NAMED,
    order="-updated_at",
)
ITEMS = Listing(
    title=_("Items"),
    columns=[
        Column(_("Question"), lambda item: Truncator(item.question).chars(90), link=Item.get_absolute_url),
        Column(_("What is expected"), template="evaluation/datasets/expected.html"),
        Column(_("Turns"), lambda item: len(item.turns), numeric=True, minor=True),
        Column(_("Asker"), "asker", minor=True),
        Column(_("Date"), "today", sort="today", minor=True),
    ],
    empty=_("Add an item, import a file, or tick cases in the list of cases."),
    search=SEARCHED,
    order="position",
    downloads=[(_("Remove"), "datasets:remove")],
)
VERSIONS = Listing(
    title=_("History"),
    columns=[
        Column(_("Version"), lambda each: f"v{each.number}", sort="number", link=DatasetVersion.get_absolute_url),
        Column(_("Changes"), "summary"),
        Column(_("Items"), "count", numeric=True),
        Column(_("Member"), "by", minor=True),
        Column(_("Time"), "created_at", minor=True),
    ],
    empty="",
    order="-number",
)


def all_datasets(member: Member) -> QuerySet[Dataset]:
    actions.golden_set(member.organisation)
    actions.regression_set(member.organisation)
    return Dataset.objects.all()


def version_of(dataset_id: UUID, number: int | None = None) -> DatasetVersion:
    dataset = get_object_or_404(Dataset, id=dataset_id)
    return dataset.latest if number is None else get_object_or_404(dataset.versions, number=number)


def tell(request: HttpRequest, version: DatasetVersion | None, reading: Reading | None = None) -> None:
    messages.success(request, colon(f"v{version.number}", version.summary) if version else _("Nothing has changed."))
    if reading and reading.ignored:
        messages.warning(request, _("These were not read: %(names)s") % {"names": commas(reading.ignored)})


@allow(Role.OPERATOR)
def datasets(request: HttpRequest) -> HttpResponse:
    member, form = member_of(request), NewForm(posted(request), request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            given, file = form.cleaned_data, form.cleaned_data["file"]
            reading = read(file.name, file) if file else Reading()
            items = items_of(reading.entries, None, reading.errors)
            dataset = actions.create_dataset(
                member, given["name"], items, given["description"], file.name if file else ""
            )
            if file:
                tell(request, dataset.latest, reading)
            return redirect(dataset)
    return render_list(request, DATASETS, all_datasets(member), "evaluation/datasets/list.html", {"form": form})


@allow(Role.OPERATOR)
def detail(request: HttpRequest, dataset_id: UUID) -> HttpResponse:
    dataset, form = get_object_or_404(Dataset, id=dataset_id), ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            file = form.cleaned_data["file"]
            tell(
                request, *files.import_file(member_of(request), dataset, file.name, file, form.cleaned_data["replace"])
            )
            return redirect(dataset)
    context = {"dataset": dataset, "form": form, "tab": "items", "formats": files.FORMATS}
    return render_list(
        request, ITEMS, dataset.items.select_related("asker"), "evaluation/datasets/detail.html", context
    )


@allow(Role.OPERATOR)
def settings(request: HttpRequest, dataset_id: UUID) -> HttpResponse:
    dataset = get_object_or_404(Dataset, id=dataset_id)
    form = NameForm(posted(request), initial={"name": dataset.title, "description": dataset.description})
    if form.is_valid():
        with errors_on(form):
            actions.rename(member_of(request), dataset, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(dataset)
        dataset.refresh_from_db()
    return render(request, "evaluation/datasets/settings.html", {"dataset": dataset, "form": form, "tab": "settings"})


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, dataset_id: UUID) -> HttpResponse:
    actions.delete_dataset(member_of(request), get_object_or_404(Dataset, id=dataset_id))
    return redirect("datasets:list")


@allow(Role.OPERATOR)
@require_safe
def history(request: HttpRequest, dataset_id: UUID) -> HttpResponse:
    dataset = get_object_or_404(Dataset, id=dataset_id)
    context = {"dataset": dataset, "tab": "history"}
    return render_list(
        request, VERSIONS, dataset.versions.select_related("by"), "evaluation/datasets/history.html", context
    )


@allow(Role.OPERATOR)
@require_safe
def version(request: HttpRequest, dataset_id: UUID, number: int) -> HttpResponse:
    shown = version_of(dataset_id, number)
    listing = replace(ITEMS, columns=[replace(ITEMS.columns[0], link=None), *ITEMS.columns[1:]], downloads=())
    changes = Paginator(changes_in(shown), 20).get_page(request.GET.get("changes"))
    context = {
        "dataset": shown.dataset,
        "version": shown,
        "changes": changes,
        "tab": "history",
        "formats": files.FORMATS,
    }
    return render_list(
        request, listing, shown.items.select_related("asker"), "evaluation/datasets/version.html", context
    )


@allow(Role.OPERATOR)
@require_POST
def restore(request: HttpRequest, dataset_id: UUID, number: int) -> HttpResponse:
    old = version_of(dataset_id, number)
    before, new = old.dataset.number, actions.restore(member_of(request), old)
    tell(request, new if new.number > before else None)
    return redirect(old.dataset)


@allow(Role.OPERATOR)
@require_safe
def export(request: HttpRequest, dataset_id: UUID, number: int) -> HttpResponse:
    return files.export(version_of(dataset_id, number), request.GET.get("format", "xlsx"))


@allow(Role.OPERATOR)
def item(request: HttpRequest, dataset_id: UUID, key: UUID | None = None) -> HttpResponse:
    """Without a key, add one."""
    dataset = get_object_or_404(Dataset, id=dataset_id)
    held = get_object_or_404(dataset.items, key=key) if key else None
    form = ItemForm(posted(request), held)
    if form.is_valid():
        with errors_on(form):
            actions.change(member_of(request), dataset, [Directory().item_of(form.entry, held)])
            messages.success(request, _("Saved."))
            return redirect("datasets:new_item", dataset.id) if "another" in request.POST else redirect(dataset)
    return render(request, "evaluation/datasets/item.html", {"dataset": dataset, "item": held, "form": form})


@allow(Role.OPERATOR)
@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    ticked = Item.objects.filter(id__in=ids_in(request))
    if not (first := ticked.first()):
        raise Problem(_("Tick at least one row first."))
    keys, before = ticked.filter(dataset=first.dataset).values_list("key", flat=True), first.dataset.number
    new = actions.change(member_of(request), first.dataset, remove=keys)
    tell(request, new if new.number > before else None)
    return redirect(first.dataset)


@allow(Role.OPERATOR)
@require_POST
def from_cases(request: HttpRequest) -> HttpResponse:
    """The list of cases posts its ticked rows here, and so does this page's own form."""
    member, cases = member_of(request), Case.objects.filter(id__in=ids_in(request))
    if not cases:
        raise Problem(_("Tick at least one row first."))
    all_datasets(member)
    form = CasesForm(request.POST if "dataset" in request.POST else None)
    if form.is_valid():
        with errors_on(form), transaction.atomic():
            dataset = form.cleaned_data["dataset"] or actions.create_dataset(member, form.cleaned_data["name"])
            before, new = dataset.number, add_cases(member, dataset, [each.id for each in cases])
            tell(request, new if new.number > before else None)
            return redirect(dataset)
    return render(request, "evaluation/datasets/cases.html", {"cases": cases, "form": form})


def ids_in(request: HttpRequest) -> list[UUID]:
    with suppress(ValueError):
        return [UUID(each) for each in request.POST.getlist("ids")]
    return []
