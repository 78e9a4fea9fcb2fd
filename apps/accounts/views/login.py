from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django_scopes import scope

from apps.accounts import actions
from apps.accounts.access import EVERYONE, allow, member_of, public
from apps.accounts.forms import ChangePasswordForm, ChoosePasswordForm, LoginForm
from apps.accounts.links import member_by_link
from apps.accounts.rates import check_login
from apps.core.forms import errors_on, posted


class Login(LoginView):
    template_name, form_class = "accounts/login.html", LoginForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        check_login(request)
        return super().post(request, *args, **kwargs)


login = public(Login.as_view())
logout = public(LogoutView.as_view())


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    minutes = round(settings.AXES_COOLOFF_TIME * 60)
    return render(request, "accounts/locked_out.html", {"minutes": minutes}, status=429)


@public
def language(request: HttpRequest) -> HttpResponse:
    return i18n.set_language(request)


@allow(*EVERYONE)
@sensitive_post_parameters()
def password(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    form = ChangePasswordForm(member, posted(request))
    if form.is_valid():
        with errors_on(form):
            actions.change_password(member, form.cleaned_data["current"], form.cleaned_data["password"])
            auth.update_session_auth_hash(request, member)
            messages.success(request, _("Your password is changed. Other browsers are logged out."))
            return redirect("accounts:password")
    return render(request, "accounts/password.html", {"form": form})


@public
@never_cache
@sensitive_post_parameters()
def choose_password(request: HttpRequest, member_id: UUID, token: str) -> HttpResponse:
    member = member_by_link(member_id, token)
    if member is None:
        return render(request, "accounts/dead_link.html", status=410)
    form = ChoosePasswordForm(member, posted(request))
    if not form.is_valid():
        return render(request, "accounts/choose_password.html", {"form": form, "member": member})
    with scope(organisation=member.organisation):
        actions.set_password(member, form.cleaned_data["password"])
    auth.login(request, member, backend="apps.accounts.authentication.Backend")
    return redirect("accounts:home")
