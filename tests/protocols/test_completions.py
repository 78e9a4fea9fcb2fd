import json
import time
from base64 import b64encode
from io import BytesIO
from threading import Event

import openai
import pytest
from PIL import Image

from apps.accounts.actions import issue_key
from apps.ads.actions import create_account
from apps.agents import controller
from apps.agents.envelope import TEXT_SCHEMA, success
from apps.agents.models import Turn
from apps.cards.blocks import Markdown, Text
from apps.chat import pool
from apps.traces.recorder import Said
from tests.agents.conftest import TODAY
from tests.instance import eventually


class Chat:
    """Keeps the messages, as a chat client does."""

    def __init__(self, client, messages=()):
        self.client, self.messages = client, list(messages)

    def create(self, question, **options):
        self.messages.append({"role": "user", "content": question})
        given = {"model": "adsteward", "messages": self.messages, "metadata": {"today": TODAY}}
        return self.client.chat.completions.create(**given | options)

    def ask(self, question, stream=False, **options):
        answer = self.create(question, stream=stream, **options)
        if stream:
            chunks = list(answer)
            text, answer = "".join(each.choices[0].delta.content or "" for each in chunks), chunks[-1]
        else:
            text = answer.choices[0].message.content
        assert answer.choices[0].finish_reason == "stop"
        self.conversation = answer.adsteward["conversation_id"]
        self.messages.append({"role": "assistant", "content": text})
        return text


@pytest.fixture
def client_of(site):
    def open_as(member):
        http = openai.DefaultHttpxClient(verify=False, trust_env=False)
        return openai.OpenAI(base_url=f"{site}/v1", api_key=issue_key(member, "test"), max_retries=0, http_client=http)

    return open_as


@pytest.fixture
def chat(client_of, advertiser):
    return Chat(client_of(advertiser))


@pytest.fixture
def speaker(monkeypatch):
    """An agent that says one sentence, waits for `go_on`, and says more until it is stopped or has said `rest`."""

    class Speaker:
        go_on, rest = Event(), ["[cat](http://cats.example/)"]

        def run(self, request):
            self.history = request.turn.history
            yield Said("Look!")
            assert self.go_on.wait(60)
            yield from map(Said, self.rest)
            blocks = [Markdown(text="Look!" + "".join(self.rest)), Text(text="A note.")]
            return success("text", {}, TEXT_SCHEMA, blocks)

    agent = Speaker()
    monkeypatch.setattr(controller, "AGENTS", [controller.Agent("speaker", 0, "", agent.run)])
    yield agent
    agent.go_on.set()


@pytest.mark.parametrize("stream", [False, True])
def test_a_table_is_text_and_the_messages_carry_a_follow_up(chat, account, stream):
    chat.messages.append({"role": "system", "content": "Be brief."})
    assert "| Tents | ¥140.00 |" in chat.ask([{"type": "text", "text": "spend by campaign\0 last week"}], stream)
    first = chat.conversation
    assert "| Chairs | ¥210.00 |" in chat.ask("and the week before?", stream)
    # A client that sends only its last messages, and reflows them.
    chat.messages = [each | {"content": each["content"].replace("\n", " \r\n")} for each in chat.messages[-2:]]
    assert "| Chairs | 210 |" in chat.ask("and clicks?", stream)
    assert chat.conversation == first


def test_an_edited_question_follows_what_came_before_it(chat, account):
    chat.ask("spend by campaign last week")
    edited = Chat(chat.client, chat.messages)
    chat.ask("and the week before?")
    assert "| Tents | 280 |" in edited.ask("and clicks?")
    assert "| Tents | 140 |" in chat.ask("and clicks?")
    assert edited.conversation != chat.conversation


def test_a_history_that_is_not_the_members_own_is_only_handed_over(chat, client_of, colleague, speaker):
    speaker.go_on.set()
    answer = chat.ask("mine")
    copied = Chat(client_of(colleague), chat.messages)
    for question in ("theirs", "more"):
        copied.ask(question)
        assert (speaker.history, copied.conversation != chat.conversation) == ([("mine", answer)], True)
    edited = Chat(chat.client, chat.messages)
    chat.ask("more")
    assert speaker.history == []
    edited.ask("something else")
    assert speaker.history == [("mine", answer)]


def test_a_sentence_arrives_before_the_turn_ends_and_no_image_can_form(chat, speaker):
    chunks = chat.create("hello", stream=True, stream_options={"include_usage": True})
    assert next(chunks).choices[0].delta.role == "assistant"
    assert next(chunks).choices[0].delta.content == "Look!"
    speaker.go_on.set()
    *rest, last = chunks
    assert "".join(each.choices[0].delta.content or "" for each in rest) == "\\[cat](http://cats.example/)\n\nA note."
    assert (last.choices, last.usage.total_tokens) == ([], 0)


def test_a_client_that_leaves_stops_the_turn(chat, speaker, scoped):
    speaker.rest = (time.sleep(0.01) or " And on." for _ in range(1000))
    with chat.create("hello", stream=True) as chunks:
        next(chunks), next(chunks)
    speaker.go_on.set()
    eventually(lambda: not pool.POOL.held, seconds=20)
    assert Turn.objects.get().state == Turn.State.STOPPED


def test_a_models_reply_streams_and_its_write_waits_for_the_word(chat, llm, bank):
    llm.play(("reply", {"text": "Tents suit spring. Lamps suit winter."}))
    assert chat.ask("which season suits what we sell?", stream=True).startswith("Tents suit spring. Lamps suit winter.")
    llm.play(("find_tools", {"need": "pay"}), ("pay", {"amount": 5}))
    assert "Reply “confirm”" in chat.ask("kindly settle that matter")
    retried = Chat(chat.client, chat.messages)
    assert bank.asked == []
    assert "paid" in chat.ask("确认。").lower()
    retried.ask("confirm")
    assert [json.loads(each.body) for each in bank.asked] == [{"amount": 5}]


def test_a_screenshot_goes_to_a_model_that_sees(chat, scripted):
    model = scripted(sees_images=True)
    Image.new("RGB", (2, 2)).save(png := BytesIO(), "png")
    model.play(("reply", {"text": "It is black."}))
    image = {"url": f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"}
    assert chat.ask([{"type": "image_url", "image_url": image}]) == "It is black."
    assert "data:image/png" in model.prompts[0]


def test_each_of_several_accounts_is_a_model(chat, account, advertiser, scoped):
    assert [each.id for each in chat.client.models.list()] == ["adsteward"]
    create_account(advertiser, "Stall")
    shop = chat.client.models.list().data[1]
    assert chat.client.models.retrieve(shop.id).name == "AdSteward · Shop"
    assert "¥280.00" in chat.ask("spend last week", model=shop.id)


def test_errors_are_the_clients_own(chat):
    def refusal(question="hello", **options):
        with pytest.raises(openai.APIStatusError) as caught:
            Chat(chat.client).create(question, **options)
        return caught.value.status_code, caught.value.body["message"]

    cases = [
        (refusal(model="gpt"), 404, "gpt"),
        (refusal(" ", stream=True), 400, "question"),
        (refusal("x" * 1001), 413, "1000"),
        (refusal("x" * 3_000_000), 413, "too large"),
        (refusal(n=2), 400, "n:"),
        (refusal(messages=[]), 400, "messages"),
        (refusal(messages=[{"role": "assistant", "content": "hello"}]), 400, "last message"),
        (refusal([{"type": "input_audio"}]), 400, "input_audio"),
        (refusal([{"type": "image_url", "image_url": {"url": "http://cats.example/"}}]), 400, "data: URL"),
        (refusal(metadata={"today": "soon"}), 400, "today"),
    ]
    for (status, message), expected, cause in cases:
        assert (status, cause in message) == (expected, True), message
    with pytest.raises(openai.AuthenticationError) as caught:
        chat.client.with_options(api_key="wrong").models.list()
    assert caught.value.code == "invalid_api_key"
