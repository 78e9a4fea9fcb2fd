from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.knowledge.glossary import actions, browsing
from apps.knowledge.glossary.forms import RelationForm, TermForm
from apps.knowledge.glossary.graph import Graph, graph_of
from apps.knowledge.glossary.models import ONLINE, Link, Term
from apps.knowledge.glossary.picture import picture_of

NEIGHBOURS, STATEMENTS, SUGGESTIONS = 12, 10, 500

TERMS = Listing(
    title=_("Glossary"),
    columns=[
        Column(_("Term"), sort="key", template="knowledge/glossary/name.html"),
        Column(_("Definition"), template="knowledge/glossary/definition.html", minor=True),
        Column(_("Origin"), sort="edited", template="knowledge/glossary/origin.html"),
        Column(_("Documents"), "mention_count", sort="mention_count", numeric=True),
    ],
    empty=_("Terms appear here when documents define them. You can also add your own, such as a project's code name."),
    search=browsing.SEARCHED,
    filters=browsing.TermFilter,
    order="-mention_count",
    bulk=[
        Bulk("keep", _("Keep as they are"), lambda request, term: actions.change_term(member_of(request), term)),
        Bulk(
            "restrict",
            _("Make staff only"),
            lambda request, term: actions.change_term(member_of(request), term, staff_only=True),
        ),
        Bulk(
            "delete",
            _("Delete"),
            lambda request, term: actions.delete_term(member_of(request), term),
            confirm=_("Delete these terms? They will not be extracted again."),
        ),
    ],
)


@allow(Role.OPERATOR)
def terms(request: HttpRequest) -> HttpResponse:
    return render_list(request, TERMS, browsing.terms(), "knowledge/glossary/list.html")


@allow(Role.OPERATOR)
def new(request: HttpRequest) -> HttpResponse:
    form = TermForm(posted(request), initial={"name": request.GET.get("name", "")})
    if form.is_valid():
        with errors_on(form):
            return redirect(actions.add_term(member_of(request), **form.cleaned_data))
    return render(request, "knowledge/glossary/new.html", {"form": form})


@allow(Role.OPERATOR)
def term(request: HttpRequest, term_id: UUID) -> HttpResponse:
    term = get_object_or_404(browsing.terms(), id=term_id)
    relating = "relate" in request.POST
    initial = {
        "name": term.name,
        "aliases": "\n".join(term.aliases),
        "definition": term.definition,
        "staff_only": actions.is_for_staff(term),
    }
    form = TermForm(None if relating else posted(request), initial=initial)
    relation_form = RelationForm(request.POST if relating else None)
    if form.is_valid():
        with errors_on(form):
            actions.change_term(member_of(request), term, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(term)
    if relation_form.is_valid():
        with errors_on(relation_form):
            actions.relate(member_of(request), term, **relation_form.cleaned_data)
            return redirect(term)
    statements = term.statements.filter(ONLINE).select_related("document").defer("document__text")
    context = {
        "term": term,
        "form": form,
        "relation_form": relation_form,
        "relations": browsing.relations_of(term),
        "statements": statements.order_by("document__created_at", "kind", "text")[:STATEMENTS],
        "mentions": Paginator(browsing.mentions_of(term), 20).get_page(request.GET.get("page")),
        "namesakes": browsing.namesakes(term),
        "names": suggestions(),
        **drawn(graph_of(term, NEIGHBOURS)),
    }
    return render(request, "knowledge/glossary/term.html", context)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, term_id: UUID) -> HttpResponse:
    actions.delete_term(member_of(request), get_object_or_404(Term.described(), id=term_id))
    messages.success(request, _("The term was deleted."))
    return redirect("glossary:list")


@allow(Role.OPERATOR)
@require_POST
def unrelate(request: HttpRequest, term_id: UUID, relation_id: UUID) -> HttpResponse:
    term = get_object_or_404(Term.described(), id=term_id)
    actions.unrelate(member_of(request), get_object_or_404(browsing.relation_rows(term), id=relation_id))
    return redirect(term)


@allow(Role.OPERATOR)
@require_safe
def graph(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("around", "").strip()
    centre = browsing.named(asked) if asked else None
    context = {"asked": asked, "names": suggestions(), **drawn(graph_of(centre))}
    return render(request, "knowledge/glossary/graph.html", context)


def drawn(graph: Graph) -> dict[str, object]:
    """Twice, since a wide picture shrunk to a phone could not be read."""
    pictures = {"wide-only": picture_of(graph, 5), "narrow-only": picture_of(graph, 2)} if graph.relations else {}
    kinds = [kind for kind in Link if any(edge.kind == kind for edge in graph.relations)]
    return {"graph": graph, "pictures": pictures, "kinds": kinds}


def suggestions() -> list[str]:
    return list(Term.described().order_by("-edited", "key").values_list("name", flat=True)[:SUGGESTIONS])
