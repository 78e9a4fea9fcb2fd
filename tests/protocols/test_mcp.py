import json
from contextlib import ExitStack, asynccontextmanager
from functools import partial

import httpx2
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, types
from mcp.client.streamable_http import streamable_http_client

from apps.accounts.actions import issue_key
from apps.protocols.mcp import offers
from apps.tools.models import Confirmation, Registration
from apps.traces.models import Trace
from tests.agents.conftest import TODAY
from tests.protocols.conftest import AMOUNT

WHO = "def run(arguments, context):\n    return {'user': context['user'], 'account': context['account'], **arguments}\n"
ERAS = ["auto", "legacy"]


class Session:
    """The official client, called from a test that is not async."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def call(self, name, arguments, **options):
        return self.portal.call(partial(self.client.call_tool, name, arguments, **options))

    def tools(self, cursor=None):
        page = self.portal.call(partial(self.client.list_tools, cursor=cursor))
        return {each.name: each for each in page.tools} | (self.tools(page.next_cursor) if page.next_cursor else {})


@pytest.fixture
def connect(site):
    @asynccontextmanager
    async def connected(key, options):
        headers = {"Authorization": f"Bearer {key}"}
        async with (
            httpx2.AsyncClient(headers=headers, verify=False, trust_env=False, timeout=60) as http,
            Client(streamable_http_client(f"{site}/mcp?today={TODAY}", http_client=http), **options) as client,
        ):
            yield client

    with start_blocking_portal() as portal, ExitStack() as stack:

        def open_as(member, **options):
            opening = portal.wrap_async_context_manager(connected(issue_key(member, "test"), options))
            return Session(portal, stack.enter_context(opening))

        yield open_as


def text_of(result):
    return result.content[0].text


@pytest.mark.parametrize("mode", ERAS)
def test_the_assistant_answers_with_progress_and_follows_up(connect, advertiser, colleague, account, mode):
    session, steps = connect(advertiser, mode=mode), []

    async def progress(done, total, message):
        steps.append(message)

    first = session.call("ask_adsteward", {"question": "spend by campaign\0 last week"}, progress_callback=progress)
    assert "| Tents | ¥140.00 |" in text_of(first)
    assert "Reading the reports" in steps
    follow_up = {"question": "and the week before?", "conversation_id": first.structured_content["conversation_id"]}
    assert session.call("ask_adsteward", follow_up).structured_content["output"]["rows"][0]["spend"] == 210
    assert connect(colleague, mode=mode).call("ask_adsteward", follow_up).is_error


@pytest.mark.parametrize("mode", ERAS)
def test_only_granted_tools_are_offered_or_run(connect, make, advertiser, stranger, account, mode, monkeypatch):
    monkeypatch.setattr(offers, "PAGE", 1)
    make("who", code=WHO, parameters=AMOUNT, output={"type": "object"})
    make("loose", parameters={"type": "object", "properties": {"anything": True}})
    make("draft", publish=False)
    make("untagged", tags=())
    make("theirs")
    Registration.objects.filter(name="theirs").update(roles=["operator"])
    session = connect(advertiser, mode=mode)
    tools = session.tools()
    assert {"ask_adsteward", "loose", "who"} <= set(tools)
    assert not {"draft", "untagged", "theirs"} & set(tools)
    assert (tools["who"].input_schema["required"], tools["who"].annotations.read_only_hint) == (["amount"], True)

    result = session.call("who", {"amount": 5})
    assert result.structured_content == {"user": "advertiser", "account": "Shop", "amount": 5}
    assert Trace.objects.get(id=result.meta["adsteward/trace_id"]).steps.get().name == "who"
    for name, arguments, cause in [
        ("who", {"amount": 5, "user": "operator"}, "Wrong arguments"),
        ("who", {"amount": "x" * 100_001}, "too large"),
        ("untagged", {}, "lacks the tag"),
        ("theirs", {}, "not been granted"),
        ("ask_adsteward", {}, "question"),
    ]:
        refused = session.call(name, arguments)
        assert (refused.is_error, cause in text_of(refused)) == (True, True), text_of(refused)
    for asker, name in ((session, "draft"), (session, "no\0ne"), (connect(stranger, mode=mode), "who")):
        with pytest.raises(MCPError, match=r"not published|no tool"):
            asker.call(name, {})


@pytest.mark.parametrize(
    ("action", "content", "state"),
    [
        ("accept", {"confirm": True}, "done"),
        ("accept", {"confirm": False}, "cancelled"),
        ("decline", None, "cancelled"),
    ],
)
def test_a_write_asks_the_clients_user(connect, advertiser, bank, action, content, state):
    shown = []

    async def user(context, params):
        shown.append((params.message, len(bank.asked)))
        return types.ElicitResult(action=action, content=content)

    result = connect(advertiser, elicitation_callback=user).call("pay", {"amount": 5})
    [(message, calls_before)] = shown
    assert ("amount: 5" in message, calls_before, Confirmation.objects.get().state) == (True, 0, state)
    assert [json.loads(each.body) for each in bank.asked] == ([{"amount": 5}] if state == "done" else [])
    assert result.structured_content == {"paid": True} if state == "done" else result.is_error


def test_a_confirmation_fits_one_call_and_runs_once(connect, advertiser, bank):
    async def user(context, params):
        raise AssertionError("The test answers for the user.")

    session = connect(advertiser, elicitation_callback=user)
    yes = {"confirm": types.ElicitResult(action="accept", content={"confirm": True})}

    def call(amount, **more):
        raw = session.client.session.call_tool
        return session.portal.call(partial(raw, "pay", {"amount": amount}, allow_input_required=True, **more))

    state = call(5, input_responses=yes).request_state
    for amount, given in ((500, state), (5, "made up")):
        with pytest.raises(MCPError, match="requestState"):
            call(amount, input_responses=yes, request_state=given)
    assert bank.asked == []
    assert [call(5, input_responses=yes, request_state=state).is_error for _ in range(2)] == [False, True]
    assert len(bank.asked) == 1


@pytest.mark.parametrize("mode", ERAS)
def test_a_client_that_cannot_ask_gets_a_link_and_its_model_cannot_confirm(connect, browser, advertiser, bank, mode):
    session = connect(advertiser, mode=mode)
    waiting = session.call("pay", {"amount": 5})
    conversation, write = waiting.structured_content["conversation_id"], waiting.structured_content["output"]["id"]
    assert waiting.is_error
    assert f"/chat/{conversation}/" in text_of(waiting)
    session.call("ask_adsteward", {"question": "confirm", "conversation_id": conversation})
    assert session.call("ask_adsteward", {"question": "Do it", "action": {"confirm": write}}).is_error
    session.call("pay", {"amount": 5})
    assert bank.asked == []
    assert f'data-id="{write}"' in browser(advertiser).get(f"/chat/{conversation}/").text
