from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.ads.questions import explain
from apps.ads.synonyms import actions
from apps.ads.synonyms.forms import SynonymForm, TrialForm
from apps.ads.synonyms.models import Synonym
from apps.core.forms import errors_on
from apps.core.lists import Bulk, Column, Listing, render_list

SEARCHED = ["phrase", "folded", "meaning"]

SYNONYMS = Listing(
    title=_("Synonyms"),
    columns=[
        Column(_("Phrase"), "phrase", sort="folded", link=Synonym.get_absolute_url),
        Column(_("Meaning"), sort="meaning", template="ads/synonyms/meaning.html"),
        Column(_("Added"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("When the assistant does not know a word that your advertisers use, add it here and say what it means."),
    search=SEARCHED,
    bulk=[
        Bulk(
            "delete",
            _("Delete"),
            lambda request, synonym: actions.delete_synonym(member_of(request), synonym),
            confirm=_("Delete these synonyms?"),
        )
    ],
)


@allow(Role.OPERATOR)
def synonyms(request: HttpRequest) -> HttpResponse:
    return render_list(request, SYNONYMS, Synonym.objects.all(), "ads/synonyms/list.html", {"trial": TrialForm()})


@allow(Role.OPERATOR)
@require_safe
def reading(request: HttpRequest) -> HttpResponse:
    form = TrialForm(request.GET)
    words = explain(form.cleaned_data["question"], form.cleaned_data["account"]) if form.is_valid() else ""
    return render(request, "ads/synonyms/reading.html", {"form": form, "words": words})


@allow(Role.OPERATOR)
def edit(request: HttpRequest, synonym_id: UUID | None = None) -> HttpResponse:
    """Without an id, make a new one."""
    synonym = get_object_or_404(Synonym, id=synonym_id) if synonym_id else None
    initial = SynonymForm.initial_for(synonym) if synonym else {}
    form = SynonymForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with errors_on(form):
            if synonym:
                actions.change_synonym(member_of(request), synonym, form.cleaned_data["phrase"], form.meaning)
            else:
                actions.add_synonym(member_of(request), form.cleaned_data["phrase"], form.meaning)
            messages.success(request, _("Saved."))
            return redirect("synonyms:list")
    return render(request, "ads/synonyms/edit.html", {"form": form, "synonym": synonym})


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, synonym_id: UUID) -> HttpResponse:
    actions.delete_synonym(member_of(request), get_object_or_404(Synonym, id=synonym_id))
    messages.success(request, _("The synonym was deleted."))
    return redirect("synonyms:list")
