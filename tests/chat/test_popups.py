"""A pop-up reaches one tab, once, and its button asks the question again."""

import pytest
from django.urls import reverse
from django.utils import timezone
from django_scopes import scope

from apps.accounts.models import Notice
from apps.accounts.notices import AskAgain, mark_read, notify
from apps.accounts.popups import CLAIM_TIME
from apps.ads.actions import create_account
from apps.agents.models import Turn
from apps.agents.workflow import open_turn, request_for
from apps.traces.recorder import Recorder
from tests.traces.samples import record


def popup(member, question="their ROI", **place):
    return notify(member, f"Fixed: {question}", ask_again=AskAgain(question, **place))


def claimed(client, tab):
    return client.post(reverse("accounts:claim_popup"), {"tab": tab}).text


def said(member, text, account, after=None, variables=None):
    turn = open_turn(member, text, after and after.conversation_id, account.id)
    turn.conversation.save()
    turn.state, turn.trace, turn.variables = Turn.State.DONE, record(member), variables
    turn.save()
    return turn


def test_one_tab_gets_it_and_nobody_after_it_was_shown(scoped, browser, advertiser, colleague):
    notice, client = popup(advertiser, "<b>ROI</b>"), browser(advertiser)
    assert "data-due" in client.get("/keys/").text
    assert "Fixed" not in claimed(browser(colleague), "other")
    assert "Fixed: &lt;b&gt;ROI" in claimed(client, "first")
    assert "Fixed" not in claimed(client, "second")

    client.post(reverse("accounts:popup_shown", args=[notice.pk]))
    assert "Fixed" not in claimed(client, "first")
    assert "data-due" not in client.get("/keys/").text
    assert reverse("chat:ask_again", args=[notice.pk]) in client.get("/notices/").text


def test_one_that_was_claimed_but_never_shown_is_not_lost(scoped, browser, advertiser):
    popup(advertiser)
    client = browser(advertiser)
    claimed(client, "first")
    assert "Fixed" in claimed(client, "first")
    assert "data-due" in claimed(client, "second")
    Notice.objects.update(claimed_at=timezone.now() - 2 * CLAIM_TIME)
    assert "Fixed" in claimed(client, "second")


def test_neither_a_plain_notice_nor_one_already_read_pops_up(scoped, browser, advertiser):
    mark_read(advertiser, pk=popup(advertiser).pk)
    notify(advertiser, "Fixed nothing")
    assert "Fixed" not in claimed(browser(advertiser), "first")


def test_an_open_chat_hears_of_it_unasked_and_again_at_each_heartbeat(tab, advertiser, colleague):
    own, other = tab(advertiser), tab(colleague)
    own.send("sync")
    with scope(organisation=advertiser.organisation):
        popup(advertiser)
    own.until("data-due").html = ""
    own.send("sync")
    other.send("sync")
    assert ("data-due" in own.html, other.html) == (True, "")


@pytest.fixture
def shop(scoped, advertiser):
    return create_account(advertiser, "Shop")


def test_a_follow_up_is_asked_again_about_what_it_followed(api, advertiser, shop):
    first = said(advertiser, "top campaigns", shop, variables={"result_1": "campaigns"})
    bad = said(advertiser, "their ROI", shop, first)
    said(advertiser, "top keywords", create_account(advertiser, "Outlet"), first, {"result_2": "keywords"})
    notice = popup(advertiser, account_id=shop.id, trace_id=bad.trace_id)

    once, twice = (api(advertiser).post(f"/notices/{notice.pk}/ask-again").json() for _ in range(2))
    turn = Turn.objects.get(id=once["id"])
    assert (twice["id"], turn.input, turn.account) == (once["id"], "their ROI", shop)
    assert (turn.conversation, list(turn.followed())) == (first.conversation, [first])
    request = request_for(turn, Recorder())
    assert (request.variables, request.next_variable) == ({"result_1": "campaigns"}, 3)
    assert advertiser.unread_count() == 0


def test_without_its_conversation_it_starts_one_and_without_its_account_it_says_why(browser, api, advertiser, shop):
    create_account(advertiser, "Outlet")
    bad = said(advertiser, "spend", shop)
    kept, lost = (popup(advertiser, "spend", account_id=shop.id, trace_id=bad.trace_id) for _ in range(2))
    bad.conversation.delete()
    response = browser(advertiser).post(reverse("chat:ask_again", args=[kept.pk]))
    turn = Turn.objects.get()
    assert (response.url, turn.input, turn.account) == (f"/chat/{turn.conversation_id}/", "spend", shop)

    shop.delete()
    assert "is gone" in api(advertiser).post(f"/notices/{lost.pk}/ask-again").json()["detail"]
    assert [each["ask_again"]["question"] for each in api(advertiser).get("/notices").json()["items"]] == ["spend"] * 2
