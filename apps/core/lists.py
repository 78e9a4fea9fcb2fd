"""The one list page: search, filters, sorting, paging and bulk actions, all kept in the URL."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django_filters import FilterSet
from django_stubs_ext import StrOrPromise

from apps.core.errors import Problem
from apps.core.text import fold
from apps.core.vast import is_vast, page_of, search_window
from apps.core.wordings import in_every_language

MAX_WORDS = 10


@dataclass(frozen=True)
class Worded:
    """A field that is searched by the words shown for it. `words` gives stored values, each with its words."""

    field: str
    words: Callable[[], Iterable[tuple[object, StrOrPromise]]]

    def finder(self) -> Callable[[str], Q]:
        shown = []
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                shown += [(value, fold(str(words))) for value, words in self.words()]
        return lambda word: Q(**{f"{self.field}__in": {value for value, words in shown if fold(word) in words}})


def given_names(field: str, *names: StrOrPromise) -> Worded:
    """Names that the product gave, stored in whichever language was in use then."""
    return Worded(field, lambda: [(each, name) for name in names for each in in_every_language(name.__str__).values()])


Searched = Sequence[str | Worded]


@dataclass(frozen=True)
class Column:
    """`value` is a dotted path or a function of the row. A `template` gets `row` and draws the cell itself."""

    label: StrOrPromise
    value: str | Callable[[Any], object] = ""
    sort: str = ""
    link: Callable[[Any], str] | None = None
    template: str = ""
    numeric: bool = False
    minor: bool = False  # left out on a phone

    @property
    def is_choice(self) -> bool:
        """Its words are kept whole, since Chinese would break between any two characters."""
        return isinstance(self.value, str) and self.value.endswith("_display")

    def read(self, row: object) -> object:
        if callable(self.value):
            return self.value(row)
        value = reduce(lambda found, name: found if found is None else getattr(found, name), self.value.split("."), row)
        return value() if callable(value) else value


@dataclass(frozen=True)
class Bulk:
    """`run` is called for each ticked row. A row that raises `Problem` is reported, and the others go on."""

    name: str
    label: StrOrPromise
    run: Callable[[HttpRequest, Any], object]
    confirm: StrOrPromise = ""


@dataclass(frozen=True)
class Listing:
    title: StrOrPromise
    columns: Sequence[Column]
    empty: StrOrPromise  # what to do first
    search: Searched = ()
    filters: type[FilterSet] | None = None
    order: str = "-created_at"
    bulk: Sequence[Bulk] = ()
    downloads: Sequence[tuple[StrOrPromise, str]] = ()  # beside `bulk`: a label, and the URL name that gets the `ids`
    live: Callable[[Any], bool] | None = None  # the list refreshes itself while this holds for a row shown
    per_page: int = 50


def render_list(
    request: HttpRequest,
    listing: Listing,
    rows: QuerySet[Any],
    template: str = "core/list.html",
    context: Mapping[str, object] | None = None,
) -> HttpResponse:
    """Answer the page, its fragment, or a bulk action. `rows` is all that this viewer may see or act on."""
    if request.method == "POST" and "bulk" in request.POST:
        run_bulk(request, listing, rows)
        return HttpResponseRedirect(request.get_full_path())

    filters = listing.filters(request.GET, rows, request=request) if listing.filters else None
    rows, words = filters.qs if filters else rows, request.GET.get("q", "").strip() if listing.search else ""
    rows, edge = search_window(rows, request.GET.get("before")) if words else (rows, None)
    found = search(rows, listing.search, words)
    order = chosen_order(listing, request.GET.get("sort", ""))
    page = page_of(in_order(found, order), listing.per_page, request.GET.get("page"))
    form = filters.form if filters else None
    state = {
        "listing": listing,
        "page": page,
        "order": order,
        "search_edge": edge,
        "headers": [header(column, order) for column in listing.columns],
        "filters": form,
        "narrowed": bool(request.GET.get("q") or (form and form.has_changed())),
        "live": bool(listing.live and any(map(listing.live, page))),
    }
    is_fragment = request.headers.get("HX-Target") == "list"
    response = render(request, "core/list_rows.html" if is_fragment else template, {**state, **(context or {})})
    # Otherwise the Back button can show a cached fragment in place of the page.
    patch_vary_headers(response, ["HX-Target"])
    return response


def search(rows: QuerySet[Any], fields: Searched, text: str) -> QuerySet[Any]:
    """Every word must be in one of the fields."""
    if not (fields and (words := text.split()[:MAX_WORDS])):
        return rows
    finders = [each.finder() if isinstance(each, Worded) else partial(containing, each) for each in fields]
    for word in words:
        rows = rows.filter(reduce(or_, (find(word) for find in finders)))
    return rows


def containing(field: str, word: str) -> Q:
    return Q(**{f"{field}__icontains": word})


def chosen_order(listing: Listing, asked: str) -> str:
    sortable = {column.sort for column in listing.columns if column.sort}
    return asked if asked.removeprefix("-") in sortable else listing.order


def in_order(rows: QuerySet[Any], order: str) -> QuerySet[Any]:
    """Blanks come last either way, and ties break by key so that no row is on two pages."""
    name = order.removeprefix("-")
    # Only where there can be blanks: NULLS LAST on a descending sort keeps Postgres from using a plain index.
    required = any(each.name == name and not each.null for each in rows.model._meta.fields)
    required |= name in getattr(rows.model, "never_blank", ())
    nulls_last = None if required else True
    direction = F(name).desc if order.startswith("-") else F(name).asc
    # An index on a column and the time then gives the page, however many rows share the column's value.
    by_time = ["-created_at" if order.startswith("-") else "created_at"] if is_vast(rows) else []
    return rows.order_by(direction(nulls_last=nulls_last), *by_time * (name != "created_at"), "pk")


def header(column: Column, order: str) -> dict[str, object]:
    direction = {column.sort: "ascending", f"-{column.sort}": "descending"}.get(order)
    return {"column": column, "direction": direction, "next": f"-{order}" if order == column.sort else column.sort}


def run_bulk(request: HttpRequest, listing: Listing, rows: QuerySet[Any]) -> None:
    action = next((each for each in listing.bulk if each.name == request.POST["bulk"]), None)
    if action is None:
        raise Problem(_("This list has no such action."))
    ticked = rows.filter(pk__in=request.POST.getlist("ids"))
    if not ticked:
        raise Problem(_("Tick at least one row first."))
    done = 0
    for row in ticked:
        try:
            action.run(request, row)
            done += 1
        except Problem as problem:
            messages.error(request, str(problem))
    if done:
        messages.success(request, _("%(action)s: %(count)d done.") % {"action": action.label, "count": done})
