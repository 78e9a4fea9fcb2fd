from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts.access import ASKERS, allow, member_of
from apps.agents.memory import actions
from apps.agents.memory.models import LONGEST, Memory
from apps.core.forms import errors_on
from apps.core.lists import Bulk, Column, Listing, render_list

SEARCHED = ["text"]

MEMORIES = Listing(
    title=_("Memory"),
    columns=[
        Column(_("What I remember"), sort="text", template="memory/text.html"),
        Column(_("Added"), "created_at", sort="created_at", minor=True),
        Column("", template="memory/delete.html", numeric=True),
    ],
    empty=_("Add something here, or say “my target ROI is 3” or “remember that…” in chat."),
    search=SEARCHED,
    bulk=[
        Bulk("delete", _("Delete"), lambda _request, row: actions.forget([row]), confirm=_("Delete these memories?"))
    ],
)


class MemoryForm(forms.Form):
    text = forms.CharField(
        label=_("Something to remember"),
        max_length=LONGEST,
        widget=forms.TextInput({"placeholder": _("My target ROI is 3"), "autocomplete": "off"}),
    )


@allow(*ASKERS)
def memories(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    form = MemoryForm(request.POST if request.method == "POST" and "bulk" not in request.POST else None)
    if form.is_valid():
        with errors_on(form):
            actions.remember_all(member, form.cleaned_data["text"])
            messages.success(request, _("Saved."))
            return redirect("memory:list")
    return render_list(request, MEMORIES, Memory.visible_to(member), "memory/list.html", {"form": form})


@allow(*ASKERS)
@require_POST
def delete(request: HttpRequest, memory_id: UUID) -> HttpResponse:
    actions.forget([get_object_or_404(Memory.visible_to(member_of(request)), id=memory_id)])
    messages.success(request, _("The memory was deleted."))
    return redirect("memory:list")
