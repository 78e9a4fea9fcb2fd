"""Writing one edition of a subscription, and telling its member."""

from datetime import date, timedelta
from typing import cast

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from apps.accounts.access import ASKERS
from apps.accounts.notices import notify
from apps.advisor.briefings.card import blocks_for, stale_words
from apps.advisor.briefings.digest import Edition
from apps.advisor.briefings.gathering import Reports, gather
from apps.advisor.briefings.messages import lines_of
from apps.advisor.briefings.models import Briefing, Kind, Subscription
from apps.advisor.briefings.questions import ask_alone, fixed_period_note
from apps.agents.models import Conversation
from apps.cards.blocks import Card, Chips, Confirm, Form, Text
from apps.outbox import actions as outbox
from apps.outbox.message import Line, Message

TOPIC = "briefing"
# After this many editions that lack the same figures, the next are stored without a word.
MOST_REMINDERS = 3
# The answers that are read from the reports.
OF_REPORTS = ("table", "diagnosis")


def may_be_sent(subscription: Subscription) -> bool:
    member = subscription.member
    is_theirs = Subscription.visible_to(member).filter(id=subscription.id, paused=False)
    return member.is_active and member.role in ASKERS and is_theirs.exists()


def language_of(subscription: Subscription) -> str:
    asked = Conversation.visible_to(subscription.member).exclude(language="").order_by("-updated_at")
    is_chinese = subscription.account and subscription.account.currency == "CNY"
    guess = "zh-hans" if is_chinese else settings.LANGUAGE_CODE
    return subscription.language or asked.values_list("language", flat=True).first() or guess


def write(subscription: Subscription, day: date) -> Briefing:
    """Unsaved."""
    briefing = Briefing(
        organisation_id=subscription.organisation_id,
        member=subscription.member,
        account=subscription.account,
        subscription=subscription,
        kind=subscription.kind,
        question=subscription.question,
        day=day,
    )
    with translation.override(language_of(subscription)):
        cards = [report_card(briefing)] if subscription.kind == Kind.REPORT else briefing_cards(briefing)
    briefing.cards = {card.language: card.model_dump(mode="json") for card in cards}
    return briefing


def briefing_cards(briefing: Briefing) -> list[Card]:
    assert briefing.account
    cards = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            digest = gather(briefing.member, briefing.account, cast(Edition, briefing.kind), briefing.day)
            cards.append(Card(language=language, blocks=blocks_for(digest, briefing.account)))
        briefing.until, briefing.is_stale = digest.until, digest.is_stale
    return cards


def report_card(briefing: Briefing) -> Card:
    envelope = ask_alone(briefing.member, briefing.account, briefing.question, briefing.day)
    card = envelope.additionalOutput.card
    # These lean on a conversation.
    card.blocks = [each for each in card.blocks if not isinstance(each, Chips | Form | Confirm)]
    with translation.override(card.language):
        if note := fixed_period_note(briefing.question, briefing.day):
            card.blocks.append(Text(text=note, tone="note"))
        elif briefing.account and (envelope.outputType in OF_REPORTS or envelope.status == "unsupported"):
            wanted = briefing.day - timedelta(1)
            if envelope.outputType == "table":
                wanted = min(wanted, date.fromisoformat(envelope.output["period"][1]))
            briefing.until = Reports.of(briefing.account).last_day(wanted)
            if briefing.until and briefing.until < wanted:
                briefing.is_stale = True
                card.blocks.insert(0, Text(text=stale_words(briefing.until.isoformat()), tone="warning"))
    return card


def publish(subscription: Subscription, briefing: Briefing) -> None:
    """In the caller's transaction."""
    reminders = Briefing.objects.filter(subscription=subscription, is_stale=True, until=briefing.until)
    is_news = not briefing.is_stale or reminders.count() < MOST_REMINDERS
    briefing.save(force_insert=True)
    if not is_news:
        return
    with translation.override(language_of(subscription)):
        title = f"{briefing.title} · {briefing.account}" if briefing.account else briefing.title
        lines = lines_of(briefing.card)
        notify(briefing.member, " — ".join([title, *(each.text for each in lines[:1])]), briefing.get_absolute_url())
        if briefing.is_stale:
            lines.append(Line(text=_("An update follows after the next import.")))
        message = Message(title=title, lines=lines, path=briefing.get_absolute_url())
        outbox.post(subscription.channels.all(), message, TOPIC, briefing.id)
