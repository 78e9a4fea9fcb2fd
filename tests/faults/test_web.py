import json

from playwright.sync_api import expect

from tests.faults.steps import RIDDLE, after, down, reply
from tests.instance import eventually, query
from tests.journeys.steps import answer_to, ask, send
from tests.loopback import Reply
from tests.scripted import events

INTERRUPTED = "The server was interrupted before it could answer."


def half_said(text, release):
    function = {"name": "reply", "arguments": json.dumps({"text": text})[:-2]}
    yield {"tool_calls": [{"index": 0, "id": "half", "function": function}]}
    release.wait(120)


def test_a_killed_web_process_tells_the_askers_and_repeats_no_write(live, api, peer, model, release, new_chat):
    peer.routes["/refunds/B52"] = after(release, Reply({"refund": "accepted"}))
    samples = {"positive": ["Give a refund for order A1"]}
    api.add_tool("refund", "POST", peer.url + "/refunds/{order_id}", samples=samples, limits={"seconds": 120})
    model.play(*(events(half_said("They do not. ", release)) for _ in range(2)), reply("Only in dreams."))

    def refunds():
        return sum(each.path == "/refunds/B52" for each in peer.asked)

    reader, leaver, writer = new_chat(), new_chat(), new_chat()
    confirm = ask(writer, "Give a refund for order B52").get_by_role("button", name="Confirm")
    for page in (reader, leaver):
        send(page, RIDDLE)
        expect(page.locator(".card-prose")).to_have_text("They do not.")
    leaver.close()
    confirm.click()
    eventually(refunds)

    with down(live, "web"):
        expect(reader.get_by_text("Reconnecting. Nothing you have sent is lost.")).to_be_visible()

    expect(reader.locator(".turn")).to_contain_text(INTERRUPTED, timeout=90_000)
    expect(reader.locator(".card-prose")).to_have_text("They do not.")
    expect(reader.locator("#offline")).to_be_hidden()
    expect(answer_to(reader, reader.get_by_role("button", name="Ask again").click)).to_contain_text("Only in dreams.")

    cut_off = writer.locator(".turn").last
    expect(cut_off).to_contain_text(INTERRUPTED)
    expect(cut_off).to_contain_text("The change may have been made all the same.")
    expect(cut_off.get_by_role("button", name="Ask again")).to_have_count(0)
    writer.reload()
    expect(writer.locator(".card-confirm footer")).to_have_text("Sent")
    assert refunds() == 1

    # Also the turn whose page was closed.
    eventually(lambda: not query(live, "SELECT 1 FROM agents_turn WHERE state = 'running'"))
