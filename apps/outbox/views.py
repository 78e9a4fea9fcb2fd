from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts.access import EVERYONE, allow, member_of
from apps.core.forms import errors_on, posted
from apps.outbox import actions
from apps.outbox.models import Channel, Delivery, Kind

RECENT = 20


class ChannelForm(forms.Form):
    kind = forms.TypedChoiceField(label=_("Kind"), choices=Kind.choices, coerce=Kind)
    name = forms.CharField(label=_("Name"), max_length=100, required=False)
    address = forms.CharField(
        label=_("Address"),
        max_length=1000,
        help_text=_("An e-mail address, or the webhook of a group's robot. It is stored encrypted."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    secret = forms.CharField(
        label=_("Signing secret"),
        max_length=200,
        required=False,
        help_text=_("For DingTalk and Feishu, if the robot checks signatures."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


def own(request: HttpRequest, channel_id: UUID) -> Channel:
    return get_object_or_404(Channel.visible_to(member_of(request)), id=channel_id)


@allow(*EVERYONE)
def channels(request: HttpRequest) -> HttpResponse:
    member, form = member_of(request), ChannelForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            actions.add_channel(member, **form.cleaned_data)
            messages.success(request, _("Added. Send a test, then tick it in a subscription."))
            return redirect("outbox:channels")
    context = {"form": form, "channels": Channel.visible_to(member), "deliveries": Delivery.visible_to(member)[:RECENT]}
    return render(request, "outbox/channels.html", context)


@allow(*EVERYONE)
@require_POST
def send_test(request: HttpRequest, channel_id: UUID) -> HttpResponse:
    if error := actions.send_test(member_of(request), own(request, channel_id)).error:
        messages.error(request, error)
    else:
        messages.success(request, _("The test was sent."))
    return redirect("outbox:channels")


@allow(*EVERYONE)
@require_POST
def delete(request: HttpRequest, channel_id: UUID) -> HttpResponse:
    actions.delete_channel(member_of(request), own(request, channel_id))
    return redirect("outbox:channels")
