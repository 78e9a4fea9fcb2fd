from uuid import UUID

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import ASKERS, allow, member_of
from apps.accounts.models import Member, Role
from apps.ads.models import AdAccount
from apps.ads.views.accounts import find_account
from apps.core.forms import errors_on, posted
from apps.erasure import actions
from apps.erasure.forms import Confirmation
from apps.erasure.members import charges_of, sole_accounts_of


@allow(*ASKERS)
def account(request: HttpRequest, account_id: UUID) -> HttpResponse:
    by, found = member_of(request), find_account(request, account_id)
    form = Confirmation(posted(request), found.name)
    if form.is_valid():
        with errors_on(form):
            return redirect(actions.delete_account(by, found))
    others = found.members.exclude(id=by.id).order_by("username") if by.is_operator else []
    return render(request, "erasure/account.html", {"account": found, "form": form, "others": others})


@allow(Role.OPERATOR)
def member(request: HttpRequest, member_id: UUID) -> HttpResponse:
    found = get_object_or_404(Member, pk=member_id)
    accounts = list(sole_accounts_of(found))
    form = Confirmation(posted(request), found.username, offers_accounts=bool(accounts))
    if form.is_valid():
        with errors_on(form):
            with_accounts = form.cleaned_data.get("with_accounts", False)
            return redirect(actions.delete_member(member_of(request), found, with_accounts=with_accounts))
    charges = sum(rows.count() for rows, _field in charges_of(found))
    context = {"member": found, "form": form, "accounts": accounts, "charges": charges}
    return render(request, "erasure/member.html", context)


@allow(Role.OPERATOR)
def organisation(request: HttpRequest) -> HttpResponse:
    by = member_of(request)
    form = Confirmation(posted(request), by.organisation.name)
    if form.is_valid():
        with errors_on(form):
            actions.delete_organisation(by, form.cleaned_data["confirm"])
            auth.logout(request)
            messages.success(request, _("The organisation is closed, and its data is being deleted."))
            return redirect("accounts:login")
    context = {"form": form, "members": Member.objects.count(), "accounts": AdAccount.objects.count()}
    return render(request, "erasure/organisation.html", context)
