from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.tools import files
from apps.tools.registry import registrations


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": ".yaml,.yml,.json"}))


@allow(Role.OPERATOR)
def export(request: HttpRequest) -> HttpResponse:
    """The tools with the `ids` given, or else all."""
    operator = member_of(request)
    rows, ids = registrations(operator.organisation_id), (request.POST or request.GET).getlist("ids")
    return files.export(operator, rows.filter(id__in=ids) if ids else rows)


@allow(Role.OPERATOR)
def import_file(request: HttpRequest) -> HttpResponse:
    form, imported = FileForm(posted(request), request.FILES or None), []
    if form.is_valid():
        with errors_on(form):
            imported = files.import_file(member_of(request), form.cleaned_data["file"])
    return render(request, "tools/import.html", {"form": form, "imported": imported})
