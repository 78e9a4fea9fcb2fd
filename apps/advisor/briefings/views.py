from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import ASKERS, allow, member_of
from apps.advisor.briefings import actions
from apps.advisor.briefings.actions import Change
from apps.advisor.briefings.forms import NewBriefingForm, SubscriptionForm
from apps.advisor.briefings.models import Briefing, Kind, Subscription
from apps.advisor.briefings.questions import fixed_period_note, whole_question
from apps.agents.models import Conversation, Turn
from apps.agents.workflow import account_for
from apps.cards.blocks import Buttons, Card
from apps.cards.views import block_response
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, Searched, Worded, render_list
from apps.core.punctuation import commas
from apps.outbox.models import Delivery

SEARCHED: Searched = ["question", "account__name", Worded("kind", lambda: Kind.choices)]


class KindFilter(FilterSet):  # type: ignore[misc]
    kind = ChoiceFilter(label=_("Kind"), choices=Kind.choices)


def set_paused(request: HttpRequest, row: Subscription, paused: bool) -> None:
    actions.change(member_of(request), row, Change(paused=paused))


BRIEFINGS = Listing(
    title=_("Briefings"),
    columns=[
        Column(_("Briefing"), template="briefings/name.html", sort="day"),
        Column(_("Ad account"), "account.name", sort="account__name", minor=True),
        Column(_("Time"), "created_at", sort="created_at", numeric=True, minor=True),
    ],
    empty=_("Briefings appear here at their hour. Upload a daily report, or subscribe to an answer in chat."),
    search=SEARCHED,
    filters=KindFilter,
)
SUBSCRIPTIONS = Listing(
    title=_("Subscriptions"),
    columns=[
        Column(_("Subscription"), str, sort="kind", link=Subscription.get_absolute_url),
        Column(_("Ad account"), "account.name", sort="account__name", minor=True),
        Column(_("Schedule"), "when", sort="at"),
        Column(_("Also send to"), lambda row: commas(each.name for each in row.channels.all()), minor=True),
        Column(_("State"), template="briefings/state.html", sort="paused"),
    ],
    empty=_("Add a briefing here, or press Subscribe under an answer in chat."),
    search=SEARCHED,
    filters=KindFilter,
    bulk=[
        Bulk("pause", _("Pause"), lambda request, row: set_paused(request, row, True)),
        Bulk("resume", _("Resume"), lambda request, row: set_paused(request, row, False)),
        Bulk(
            "delete",
            _("Delete"),
            lambda request, row: actions.delete(member_of(request), row),
            confirm=_("Delete these subscriptions?"),
        ),
    ],
)


def own_briefing(request: HttpRequest, briefing_id: UUID) -> Briefing:
    return get_object_or_404(Briefing.visible_to(member_of(request)), id=briefing_id)


def own_subscription(request: HttpRequest, subscription_id: UUID) -> Subscription:
    return get_object_or_404(Subscription.visible_to(member_of(request)), id=subscription_id)


def own_turn(request: HttpRequest, **which: UUID) -> Turn:
    return get_object_or_404(Turn, conversation__in=Conversation.visible_to(member_of(request)), **which)


@allow(*ASKERS)
@require_safe
def briefings(request: HttpRequest) -> HttpResponse:
    rows = Briefing.visible_to(member_of(request)).defer("cards")
    return render_list(request, BRIEFINGS, rows, "briefings/list.html")


@allow(*ASKERS)
@require_safe
def briefing(request: HttpRequest, briefing_id: UUID) -> HttpResponse:
    found = own_briefing(request, briefing_id)
    later = Briefing.objects.filter(subscription=found.subscription, created_at__gt=found.created_at)
    context = {
        "briefing": found,
        "card": without_buttons(found),
        "questions": [
            item for each in found.card.blocks if isinstance(each, Buttons) for item in each.items if not item.about
        ],
        "update": found.subscription and later.filter(day=found.day).order_by("-created_at").first(),
        "deliveries": Delivery.visible_to(member_of(request)).filter(subject_id=found.id),
    }
    return render(request, "briefings/briefing.html", context)


def without_buttons(found: Briefing) -> Card:
    """Those of a card work only in chat. The page has its own, which start a conversation."""
    blocks = [each for each in found.card.blocks if not isinstance(each, Buttons)]
    return found.card.model_copy(update={"blocks": blocks})


@allow(*ASKERS)
@require_safe
def block(request: HttpRequest, briefing_id: UUID, index: int) -> HttpResponse:
    found = own_briefing(request, briefing_id)
    return block_response(request, without_buttons(found), index, found.get_absolute_url())


@allow(*ASKERS)
def subscriptions(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    form = NewBriefingForm(member, None if "bulk" in request.POST else posted(request))
    if form.is_valid():
        return redirect(actions.subscribe(member, form.cleaned_data["account"], form.cleaned_data["kind"], Change()))
    rows = Subscription.visible_to(member).prefetch_related("channels")
    return render_list(request, SUBSCRIPTIONS, rows, "briefings/subscriptions.html", {"form": form})


@allow(*ASKERS)
def subscription(request: HttpRequest, subscription_id: UUID) -> HttpResponse:
    member, found = member_of(request), own_subscription(request, subscription_id)
    initial = vars(found) | {"channel_ids": [str(each.id) for each in found.channels.all()]}
    form = SubscriptionForm(member, found.kind, posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            return saved(request, actions.change(member, found, form.change()))
    context = {"form": form, "subscription": found, "account": found.account, "note": note_on(found.question)}
    return render(request, "briefings/subscription.html", context)


@allow(*ASKERS)
def subscribe(request: HttpRequest, turn_id: UUID) -> HttpResponse:
    member, turn = member_of(request), own_turn(request, id=turn_id)
    account, question = account_for(member, turn.account_id), whole_question(turn)
    initial = actions.usual(Kind.REPORT) | {"question": question, "day": 1}
    form = SubscriptionForm(member, Kind.REPORT, posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            return saved(request, actions.subscribe(member, account, Kind.REPORT, form.change()))
    return render(request, "briefings/subscription.html", {"form": form, "account": account, "note": note_on(question)})


def note_on(question: str) -> str:
    return fixed_period_note(question, timezone.localdate())


def saved(request: HttpRequest, found: Subscription) -> HttpResponse:
    messages.success(request, _("Saved."))
    if note := note_on(found.question):
        messages.warning(request, note)
    return redirect("briefings:subscriptions")


@allow(*ASKERS)
@require_POST
def pause(request: HttpRequest, subscription_id: UUID, paused: bool) -> HttpResponse:
    set_paused(request, own_subscription(request, subscription_id), paused)
    return redirect("briefings:subscription", subscription_id)


@allow(*ASKERS)
@require_POST
def delete(request: HttpRequest, subscription_id: UUID) -> HttpResponse:
    actions.delete(member_of(request), own_subscription(request, subscription_id))
    return redirect("briefings:subscriptions")
