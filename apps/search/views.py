from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.search import actions
from apps.search.forms import ModelForm
from apps.search.status import status


@allow(Role.OPERATOR)
def model(request: HttpRequest) -> HttpResponse:
    now = status(member_of(request).organisation_id)
    initial = {"kind": now.kind} | ({} if now.kind == "default" else {"name": now.name, "url": now.url})
    form = ModelForm(posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            return redirect(actions.choose_model(member_of(request), **form.cleaned_data))
    return render(request, "search/model.html", {"form": form, "now": now, "default": settings.EMBEDDING_MODEL})


@allow(Role.OPERATOR, Role.ANNOTATOR)
@require_safe
def status_notice(request: HttpRequest) -> HttpResponse:
    return render(request, "search/status.html")


@allow(Role.OPERATOR)
@require_POST
def download(request: HttpRequest) -> HttpResponse:
    actions.retry_download(member_of(request))
    return redirect("search:model")
