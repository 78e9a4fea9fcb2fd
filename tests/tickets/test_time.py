from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from django_scopes import scopes_disabled

from apps.accounts.actions import add_member
from apps.agents.models import Conversation
from apps.outbox.models import Channel, Delivery
from apps.tickets import actions, tasks
from apps.tickets.models import Kind, Priority, Rules, State
from tests.evaluation.cases.making import make_case
from tests.tickets.helpers import fresh, heard, label

pytestmark = pytest.mark.usefixtures("scoped")


@pytest.fixture
def tick(monkeypatch):
    def at(moment):
        with monkeypatch.context() as patch, scopes_disabled():
            patch.setattr(timezone, "now", lambda: moment)
            tasks.keep_time()
            tasks.keep_time()

    return at


@pytest.fixture
def lead(organisation):
    return add_member(organisation, "lead", "operator")


def test_the_owner_is_reminded_once_and_then_it_is_escalated_once(operator, lead, tick):
    for each in (operator, lead):
        actions.subscribe(each, daily=False, weekly=False)
    ticket = actions.open_ticket(operator, "Slow", owner=operator)
    actions.set_rules(operator, actions.RulesChange(normal_hours=10, escalate_hours=1, escalate_to_id=lead.id))
    deadline, counts = ticket.started_at + timedelta(hours=10), []
    for hours in (-2.1, -1.9, 0.5, 1.1, 5):
        tick(deadline + timedelta(hours=hours))
        counts.append((len(heard(operator)), len(heard(lead))))
    assert counts == [(0, 0), (1, 0), (1, 0), (2, 1), (2, 1)]
    assert (fresh(ticket).priority, fresh(ticket).deadline) == (Priority.HIGH, deadline)


def test_digests_come_once_at_the_local_time_in_each_readers_language(
    scoped, operator, lead, annotator, advertiser, tick
):
    label(annotator, make_case(advertiser, "帮我打给 13812345678"), category="missing_ability")
    Conversation.objects.create(organisation=scoped, member=lead, language="zh-hans")
    channel = Channel.objects.create(organisation=scoped, member=operator, kind="wecom", name="Group")
    actions.subscribe(operator, daily=True, weekly=True, channels=[channel])
    actions.set_rules(operator, actions.RulesChange(time_zone="America/New_York"))
    monday = datetime(2090, 7, 3, 13, tzinfo=UTC)
    Rules.objects.update(since=monday - timedelta(hours=2))
    tick(monday - timedelta(minutes=1))
    assert heard(operator) == []
    tick(monday)
    tick(monday + timedelta(hours=1))
    [english], [chinese] = heard(operator), heard(lead)
    assert english.startswith("Tickets in the week to 2090-07-03")
    assert "#1 帮我打给 ••••••••••• · Askers: 1" in english
    assert chinese.startswith("工单周报")
    assert Delivery.objects.get().title == english.splitlines()[0]
    assert heard(annotator) == heard(advertiser) == []


def test_a_daily_digest_lists_what_is_overdue(operator, tick):
    actions.open_ticket(operator, "Slow")
    actions.subscribe(operator, daily=True, weekly=False)
    tick(datetime(2090, 7, 3, 1, tzinfo=UTC))
    [digest] = [each for each in heard(operator) if each.startswith("Tickets")]
    assert "Overdue (1)\n• #1 Slow · No owner" in digest


def test_a_deferred_request_is_back_for_the_next_review(operator, tick):
    ticket = actions.open_ticket(operator, "Video", Kind.REQUEST)
    actions.defer(operator, ticket)
    tick(ticket.deferred_until - timedelta(minutes=1))
    assert fresh(ticket).state == State.DEFERRED
    tick(ticket.deferred_until)
    assert fresh(ticket).state == State.PROPOSED
    assert "#1 Video" in heard(operator)[-1]
