"""Who gets a socket, and what it may reach."""

import pytest
from django_scopes import scope, scopes_disabled
from websockets.exceptions import ConnectionClosed, InvalidStatus

from apps.accounts.models import Member
from apps.ads.actions import create_account
from apps.agents.models import Turn
from apps.chat.consumer import Close


def is_refused(tab, *arguments, **options):
    try:
        tab(*arguments, **options)
    except InvalidStatus as error:
        return error.response.status_code == 403
    return False


@scopes_disabled()
def questions():
    return list(Turn.objects.values_list("input", flat=True))


def test_only_our_own_pages_get_a_socket(tab, address, advertiser, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://ads.example.com"]
    foreign = [None, "null", "https://example.com", "http://127.0.0.1:1", f"http://{address}.example.com", "http://["]
    assert [origin for origin in foreign if not is_refused(tab, advertiser, origin=origin)] == []
    assert not is_refused(tab, advertiser)
    assert not is_refused(tab, advertiser, origin="https://ads.example.com")


def test_only_askers_get_a_socket_and_only_at_its_path(tab, annotator, operator):
    assert is_refused(tab, None)
    assert is_refused(tab, annotator)
    assert is_refused(tab, operator, path="/chat/")
    assert not is_refused(tab, operator)


def test_a_conversation_is_its_members_alone(tab, advertiser, colleague, operator, stranger):
    owner = tab(advertiser).ask("slow secret")
    for member in (colleague, operator, stranger):
        for action in ("sync", "ask", "stop"):
            other = tab(member)
            assert other.close_code(action, conversation=owner.conversation, text="mine") == Close.NOT_FOUND
            assert other.html == ""
    with scopes_disabled():
        assert list(Turn.objects.values_list("input", "state")) == [("slow secret", "running")]


def test_somebody_elses_account_cannot_be_asked_about(tab, advertiser, colleague, stranger):
    with scope(organisation=advertiser.organisation):
        account = create_account(advertiser, "Shop")
    for member in (colleague, stranger):
        assert "not yours" in tab(member).send("ask", text="spend", account=str(account.id))
    assert questions() == []


@pytest.mark.parametrize("change", [{"is_active": False}, {"role": "annotator"}, {"password": "another"}, None])
def test_an_open_socket_ends_with_its_members_access(tab, echo, browser, advertiser, change):
    client = browser(advertiser)
    page = tab(advertiser, client).ask("slow").until("Looking")
    with scopes_disabled():
        Member.objects.filter(id=advertiser.id).update(**change) if change else client.logout()
    echo.release.set()
    assert page.close_code() == Close.NOT_ALLOWED
    assert "Echo" not in page.html


def test_an_unreadable_message_closes_the_socket(tab, advertiser):
    for message in ["", "[]", b"\xff", '{"action": "ask"}', '{"action": "sync", "id": "a", "seen": -1}', "[" * 100_000]:
        page = tab(advertiser)
        page.socket.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            page.read()
        assert closed.value.rcvd.code == Close.UNREADABLE


def test_a_bad_question_is_refused_with_its_cause_and_the_socket_stays(tab, advertiser):
    page = tab(advertiser)
    assert "Type a question" in page.send("ask", text=" \0 ")
    assert "at most 1000" in page.send("ask", text="长" * 1001)
    page.ask("<script>a\0\ud800</script>").until("Echo of &lt;script&gt;a&lt;/script&gt;")
    assert "<script>" not in page.html
    assert questions() == ["<script>a</script>"]


def test_the_socket_speaks_the_browsers_language(tab, advertiser):
    tab(advertiser, language="zh-CN").ask("spend").until("2 个步骤")
