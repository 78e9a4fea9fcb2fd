import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.models import AuditEntry
from apps.ads.actions import create_account, revoke
from apps.ads.models import AdAccount, Import
from apps.agents.models import Conversation, Turn
from apps.agents.workflow import open_turn
from apps.chat import timeline
from apps.chat.models import Upload
from tests.ads.helpers import load_report, upload
from tests.ads.imports.samples import GOOGLE, PLAIN
from tests.chat.routes import CARD
from tests.jobs.helpers import run_jobs
from tests.traces.samples import record

pytestmark = pytest.mark.usefixtures("scoped")
HTMX = {"HX-Request": "true"}


def talk(member, *questions, conversation=None):
    for text in questions:
        turn = open_turn(member, text, conversation and conversation.id)
        conversation = turn.conversation
        conversation.save()
        turn.state, turn.card, turn.trace = Turn.State.DONE, CARD, record(member)
        turn.save()
    return conversation


def shown(response):
    return re.findall(r'<h2 class="question" dir="auto">(.*?)</h2>', response.text)


@pytest.fixture
def pages(browser, advertiser):
    return browser(advertiser)


def drop(pages, content, name, **place):
    response = pages.post("/chat/upload/", {"file": upload(content, name), **place}, headers=HTMX)
    assert response.status_code == 200, response.text
    run_jobs()
    return Upload.objects.latest("created_at")


def test_search_finds_each_word_in_titles_or_questions_as_plain_text(pages, api, advertiser, colleague):
    talk(advertiser, "spend in May", "它们的ROI是多少")
    talk(advertiser, "CTR over 5%")
    talk(colleague, "spend in May")

    def found(search):
        titles = [each["title"] for each in api(advertiser).get("/conversations", {"search": search}).json()["items"]]
        assert [each.title for each in pages.get("/chat/list/", {"search": search}).context["conversations"]] == titles
        return titles

    assert found("") == ["CTR over 5%", "spend in May"]
    assert found("roi MAY") == ["spend in May"]
    assert found("%") == ["CTR over 5%"]
    assert found("roi ctr") == []


def test_rename_refuses_a_bad_title_and_delete_keeps_reports_and_traces(pages, api, advertiser):
    conversation = talk(advertiser, "spend")
    drop(pages, PLAIN, "may.csv", conversation=conversation.id)
    path = f"/conversations/{conversation.id}"
    for title in (" ", "长" * 101):
        assert "1 to 100" in api(advertiser).patch(path, {"title": title}).json()["detail"]
    pages.post(f"/chat/{conversation.id}/rename/", {"title": " May \n review "})
    assert api(advertiser).get(path).json()["title"] == "May review"
    page = f"http://testserver/chat/{conversation.id}/"
    assert pages.post(f"{page}delete/", headers={"Referer": page}).url == "/chat/"
    assert api(advertiser).get(path).status_code == 404
    assert (Import.objects.count(), advertiser.traces.count()) == (1, 1)
    assert AuditEntry.objects.filter(action__in=["conversation.rename", "conversation.delete"]).count() == 2


def test_a_long_conversation_pages_backwards_with_no_more_queries_than_a_short_one(pages, advertiser):
    def open_page(conversation):
        with CaptureQueriesContext(connection) as queries:
            return pages.get(f"/chat/{conversation.id}/"), len(queries)

    create_account(advertiser, "Shop")
    questions = [f"question {number}" for number in range(timeline.PAGE + 3)]
    response, queries = open_page(talk(advertiser, *questions))
    assert shown(response) == questions[3:]
    assert queries == open_page(talk(advertiser, "one"))[1]
    earlier = pages.get(html.unescape(re.search(r'hx-get="([^"]*earlier[^"]*)"', response.text)[1]))
    assert shown(earlier) == questions[:3]
    assert "Show earlier" not in earlier.text


def test_a_thumb_is_set_and_taken_back_and_only_operators_get_the_traces_link(pages, browser, advertiser, operator):
    turn = talk(advertiser, "spend").turns.get()
    for rating in ("down", "up", ""):
        response = pages.post(f"/chat/turns/{turn.id}/rate/", {"rating": rating}, headers=HTMX)
        assert advertiser.traces.get().rating == rating
        assert response.text.count('aria-pressed="true"') == bool(rating)
    assert "/traces/" not in pages.get(f"/chat/{turn.conversation_id}/").text
    own = talk(operator, "spend").turns.get()
    assert f"/traces/{own.trace_id}/" in browser(operator).get(f"/chat/{own.conversation_id}/").text


def test_the_api_gives_a_conversations_turns_with_their_cards(api, advertiser):
    conversation = talk(advertiser, "first", "second")
    items = api(advertiser).get(f"/conversations/{conversation.id}/turns").json()["items"]
    assert [(item["input"], item["card"]) for item in items] == [("first", CARD), ("second", CARD)]


def test_the_picker_offers_only_own_accounts_and_remembers_the_choice(pages, advertiser, colleague):
    empty, filled = create_account(advertiser, "Empty"), create_account(advertiser, "Filled")
    theirs = create_account(colleague, "Theirs")
    load_report(filled, PLAIN)
    response = pages.get("/chat/", {"account": theirs.id})
    assert response.context["picker"].selected == filled
    assert "Data up to 2026-05-02" in response.text
    assert "Theirs" not in response.text
    place = {"conversation": talk(advertiser, "spend").id}
    assert pages.post("/chat/account/", place | {"account": theirs.id}, headers=HTMX).status_code == 404
    pages.post("/chat/account/", place | {"account": empty.id}, headers=HTMX)
    assert pages.get("/chat/").context["picker"].selected == empty


def test_a_report_never_goes_into_simulated_figures(pages, advertiser):
    demo = create_account(advertiser, "Demo")
    AdAccount.objects.update(simulated=True)
    first, second = (drop(pages, PLAIN, "计划报表.csv", account=demo.id) for _ in range(2))
    assert [each.conversation.account.name for each in (first, second)] == ["计划报表", "计划报表 (2)"]
    assert not demo.imports.exists()
    assert "3.75" in pages.get(f"/chat/{first.conversation_id}/").text


def test_the_right_file_takes_over_the_account_of_a_wrong_one(pages):
    wrong = drop(pages, "", "empty.csv")
    assert wrong.source.job.error in html.unescape(pages.get(f"/chat/{wrong.conversation_id}/").text)
    drop(pages, PLAIN, "may.csv", account=wrong.source.account_id, conversation=wrong.conversation_id)
    assert [account.name for account in AdAccount.objects.all()] == ["may"]


def test_a_report_in_another_currency_is_offered_an_account_of_its_own(pages):
    first = drop(pages, GOOGLE.format("USD"), "us.csv")
    place = {"account": first.source.account_id, "conversation": first.conversation_id}
    second = drop(pages, GOOGLE.format("EUR"), "eu.csv", **place)
    assert f"/chat/uploads/{second.id}/move/" in pages.get(f"/chat/{first.conversation_id}/").text
    pages.post(f"/chat/uploads/{second.id}/move/", headers=HTMX)
    run_jobs()
    assert dict(AdAccount.objects.values_list("name", "currency")) == {"us": "USD", "eu": "EUR"}
    assert Conversation.objects.get().account.name == "eu"


def test_an_upload_needs_a_file_and_a_place_of_ones_own(pages, colleague):
    assert pages.post("/chat/upload/", headers=HTMX).status_code == 422
    for place in ({"account": create_account(colleague, "Theirs").id}, {"conversation": talk(colleague, "spend").id}):
        assert pages.post("/chat/upload/", {"file": upload(PLAIN), **place}, headers=HTMX).status_code == 404
    assert not Import.objects.exists()


def test_an_import_leaves_the_conversation_with_the_grant(pages, advertiser, operator):
    dropped = drop(pages, PLAIN, "may.csv")
    revoke(operator, dropped.source.account, advertiser)
    assert "may.csv" not in pages.get(f"/chat/{dropped.conversation_id}/").text
    assert pages.get(f"/chat/uploads/{dropped.id}/finished/").status_code == 404
