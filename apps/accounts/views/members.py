from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts import actions, links
from apps.accounts.access import allow, member_of
from apps.accounts.filters import MemberFilter
from apps.accounts.forms import InviteForm, MemberForm
from apps.accounts.models import Member, Role
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list

MEMBERS = Listing(
    title=_("Members"),
    columns=[
        Column(_("User name"), "username", sort="username", link=lambda row: reverse("accounts:member", args=[row.pk])),
        Column(_("Full name"), "name", sort="name", minor=True),
        Column(_("Role"), "get_role_display", sort="role"),
        Column(_("State"), template="accounts/member_state.html"),
        Column(_("Last log-in"), "last_login", sort="last_login", minor=True),
        Column(_("Added"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("Invite a colleague"),
    search=["username", "name"],
    filters=MemberFilter,
    order="username",
    bulk=[
        Bulk("enable", _("Enable"), lambda request, row: actions.set_active(row, True, member_of(request))),
        Bulk(
            "disable",
            _("Disable"),
            lambda request, row: actions.set_active(row, False, member_of(request)),
            confirm=_("Disable these members? Their log-ins and keys stop at once."),
        ),
    ],
)


@allow(Role.OPERATOR)
def members(request: HttpRequest) -> HttpResponse:
    return render_list(request, MEMBERS, Member.objects.all(), "accounts/members.html")


@allow(Role.OPERATOR)
@never_cache
def invite(request: HttpRequest) -> HttpResponse:
    actor = member_of(request)
    form = InviteForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            invited = actions.add_member(actor.organisation, actor=actor, **form.cleaned_data)
            return show_link(request, invited, links.password_path(invited))
    return render(request, "accounts/invite.html", {"form": form})


@allow(Role.OPERATOR)
def member(request: HttpRequest, member_id: UUID) -> HttpResponse:
    shown = get_object_or_404(Member, pk=member_id)
    form = MemberForm(posted(request), initial={"name": shown.name, "role": shown.role})
    if form.is_valid():
        with errors_on(form):
            actions.change_member(shown, member_of(request), **form.cleaned_data)
            messages.success(request, _("Saved."))
            demoted_self = shown == request.user and not shown.is_operator
            return redirect("accounts:home") if demoted_self else redirect("accounts:member", shown.pk)
    return render(request, "accounts/member.html", {"member": shown, "form": form})


@allow(Role.OPERATOR)
@require_POST
def set_active(request: HttpRequest, member_id: UUID, active: bool) -> HttpResponse:
    actions.set_active(get_object_or_404(Member, pk=member_id), active, member_of(request))
    return redirect("accounts:member", member_id)


@allow(Role.OPERATOR)
@never_cache
def reset_password(request: HttpRequest, member_id: UUID) -> HttpResponse:
    shown = get_object_or_404(Member, pk=member_id)
    if request.method != "POST":
        return redirect("accounts:member", member_id)
    return show_link(request, shown, actions.reset_password(shown, member_of(request)))


def show_link(request: HttpRequest, member: Member, path: str) -> HttpResponse:
    return render(request, "accounts/link.html", {"member": member, **links.handout(request, path)})
