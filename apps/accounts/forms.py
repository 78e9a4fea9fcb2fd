from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Role
from apps.core.text import fold

ROLE_HELP = _("Advertisers see only their own ad accounts. Annotators label answers. Operators run everything.")


class UserNameField(forms.CharField):
    """Folded before it is checked or counted, so that changing letter case does not get round the throttle."""

    def __init__(self) -> None:
        typing = {"autofocus": True, "autocapitalize": "none", "autocomplete": "username"}
        super().__init__(label=_("User name"), max_length=150, widget=forms.TextInput(typing))

    def to_python(self, value: Any) -> str:
        return fold(super().to_python(value) or "")


def password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=1000, widget=widget, help_text=help_text)


class LoginForm(AuthenticationForm):
    username = UserNameField()
    password = password_field(_("Password"), "current-password")

    error_messages = {"invalid_login": _("The user name or password is wrong, or this member is disabled.")}


class ChoosePasswordForm(forms.Form):
    password = password_field(
        _("New password"), "new-password", _("At least 8 characters, not only digits, and not a common password.")
    )
    again = password_field(_("New password again"), "new-password")

    def __init__(self, member: Member, data: Any) -> None:
        super().__init__(data)
        self.member = member

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, self.member)
        return password

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError(_("The two passwords differ."))


class ChangePasswordForm(ChoosePasswordForm):
    current = password_field(_("Current password"), "current-password")

    field_order = ["current"]


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Full name"), max_length=100, required=False)
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.ADVERTISER, help_text=ROLE_HELP)


class InviteForm(MemberForm):
    username = UserNameField()

    field_order = ["username"]


class KeyForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=100, help_text=_("What will use it."), widget=forms.TextInput({"autofocus": True})
    )

    def __init__(self, viewer: Member, data: Any) -> None:
        super().__init__(data)
        if viewer.is_operator:
            self.fields["member"] = forms.ModelChoiceField(
                Member.objects.filter(is_active=True).order_by("username"),
                label=_("Member"),
                help_text=_("The key can do whatever this member can."),
                initial=viewer,
                empty_label=None,
            )


class TabForm(forms.Form):
    tab = forms.SlugField(max_length=64)
