from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.advisor.copy.card import checked_blocks
from apps.advisor.copy.screen.terms import shipped
from apps.advisor.copy.terms import actions
from apps.advisor.copy.terms.forms import TermFilter, TermForm, TrialForm
from apps.advisor.copy.terms.models import CopyTerm
from apps.advisor.copy.terms.reading import SEARCHED, all_terms
from apps.advisor.copy.tools import checked
from apps.cards.blocks import Card
from apps.core.forms import errors_on
from apps.core.lists import Bulk, Column, Listing, render_list

TERMS = Listing(
    title=_("Restricted words"),
    columns=[
        Column(pgettext_lazy("copy", "Words"), "text", sort="key", link=CopyTerm.get_absolute_url),
        Column(pgettext_lazy("copy", "Reason"), "get_category_display", sort="category"),
        Column(_("Safer wording"), "safer", minor=True),
        Column(
            pgettext_lazy("copy", "Exceptions"), lambda term: len(term.exceptions) or None, numeric=True, minor=True
        ),
        Column(_("State"), template="advisor/copy/state.html", sort="is_edited"),
    ],
    empty=_("Add the words that your ads must not use."),
    search=SEARCHED,
    filters=TermFilter,
    bulk=[
        Bulk("off", _("Switch off"), lambda request, term: actions.switch_term(member_of(request), term, False)),
        Bulk("on", _("Switch on"), lambda request, term: actions.switch_term(member_of(request), term, True)),
    ],
)


@allow(Role.OPERATOR)
def terms(request: HttpRequest) -> HttpResponse:
    rows = all_terms(member_of(request).organisation_id)
    return render_list(request, TERMS, rows, "advisor/copy/list.html", {"trial": TrialForm()})


@allow(Role.OPERATOR)
@require_POST
def trial(request: HttpRequest) -> HttpResponse:
    form, card = TrialForm(request.POST), None
    if form.is_valid():
        found = checked([form.cleaned_data["line"]], form.cleaned_data["facts"])
        card = Card(language=get_language(), blocks=checked_blocks(found))
    return render(request, "advisor/copy/trial.html", {"form": form, "card": card})


@allow(Role.OPERATOR)
def edit(request: HttpRequest, term_id: UUID | None = None) -> HttpResponse:
    """Without an id, make a new one."""
    term = get_object_or_404(CopyTerm, id=term_id) if term_id else None
    initial = model_to_dict(term) | {"exceptions": "\n".join(term.exceptions)} if term else {}
    form = TermForm(request.POST if request.method == "POST" else None, initial=initial)
    form.fields["text"].disabled = bool(term and term.is_shipped)
    if form.is_valid():
        with errors_on(form):
            actions.save_term(member_of(request), term, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("copy:list")
    is_pattern = term and term.key in shipped() and shipped()[term.key].pattern
    return render(request, "advisor/copy/edit.html", {"form": form, "term": term, "is_pattern": is_pattern})


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, term_id: UUID) -> HttpResponse:
    actions.delete_term(member_of(request), get_object_or_404(CopyTerm, id=term_id))
    messages.success(request, _("Saved."))
    return redirect("copy:list")
