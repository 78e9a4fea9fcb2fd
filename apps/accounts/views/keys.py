from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts import actions
from apps.accounts.access import EVERYONE, allow, keys_of, member_of
from apps.accounts.filters import KeyFilter
from apps.accounts.forms import KeyForm
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list

KEYS = Listing(
    title=_("API keys"),
    columns=[
        Column(_("Name"), "name", sort="name"),
        Column(_("Key"), template="accounts/key_prefix.html", minor=True),
        Column(_("Member"), "member", sort="member__username"),
        Column(_("Last used"), "last_used_at", sort="last_used_at", minor=True),
        Column(_("Added"), "created_at", sort="created_at", minor=True),
        Column("", template="accounts/key_state.html", numeric=True),
    ],
    empty=_("No keys yet. Make one to use AdSteward from your own programs."),
    search=["name", "prefix", "member__username", "member__name"],
    filters=KeyFilter,
    bulk=[
        Bulk(
            "revoke",
            _("Revoke"),
            lambda request, row: actions.revoke_key(row, member_of(request)),
            confirm=_("Programs that use a revoked key stop working. Revoke?"),
        )
    ],
)


@allow(*EVERYONE)
def keys(request: HttpRequest) -> HttpResponse:
    return render_list(request, KEYS, keys_of(member_of(request)), "accounts/keys.html")


@allow(*EVERYONE)
@never_cache
def new_key(request: HttpRequest) -> HttpResponse:
    actor = member_of(request)
    form = KeyForm(actor, posted(request))
    secret = ""
    if form.is_valid():
        with errors_on(form):
            secret = actions.issue_key(form.cleaned_data.get("member", actor), form.cleaned_data["name"], actor)
    return render(request, "accounts/new_key.html", {"form": form, "secret": secret})


@allow(*EVERYONE)
@require_POST
def revoke_key(request: HttpRequest, key_id: UUID) -> HttpResponse:
    actor = member_of(request)
    actions.revoke_key(get_object_or_404(keys_of(actor), pk=key_id), actor)
    messages.success(request, _("The key is revoked."))
    return redirect("accounts:keys")
