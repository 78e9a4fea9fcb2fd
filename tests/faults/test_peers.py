"""A model and a tool that hang, answer 429 or send rubbish."""

import pytest

from tests.faults.steps import RIDDLE, after, reply, text_of
from tests.loopback import Reply

MAYBE_DONE = "The change may have been made all the same."


def misbehaving(how, release):
    return {
        "hangs": after(release, Reply({})),
        "429": lambda _request: Reply({"error": {"message": "slow down"}}, 429),
        "rubbish": lambda _request: Reply(b"\x00\xff\xfe\x89" * 50, headers={"Content-Type": "image/png"}),
        "no HTTP": lambda _request: iter([b"\x00\xff\xfe rubbish\r\n\r\n"]),
    }[how]


@pytest.mark.parametrize(
    ("how", "told"),
    [
        ("hangs", "The model did not answer."),
        ("429", "The model is busy, or its quota is used up."),
        ("rubbish", "The model's answer could not be read."),
        ("no HTTP", "The model did not answer."),
    ],
)
def test_a_model_is_asked_once_and_the_conversation_goes_on(api, model, release, how, told):
    if how == "hangs":
        api.client.patch(f"/models/{model.id}", json={"timeout": 2}).raise_for_status()
    model.play(misbehaving(how, release), reply("They do not."))
    failed = api.ask(RIDDLE)
    assert (failed["status"], len(model.requests)) == ("failed", 1)
    assert told in text_of(failed)
    assert api.get(f"/models/{model.id}")["last_error"]

    api.client.patch(f"/models/{model.id}", json={"timeout": 60}).raise_for_status()
    conversation = failed["additionalOutput"]["conversation_id"]
    assert text_of(api.ask(RIDDLE, conversation_id=conversation)) == "They do not."
    assert [turn["state"] for turn in api.get(f"/conversations/{conversation}/turns")["items"]] == ["done", "done"]


@pytest.mark.parametrize(
    ("how", "told", "reads"),
    [
        ("hangs", "did not finish answering within 2", 1),
        ("429", "The server answered 429", 3),
        ("rubbish", "The server answered with a file", 1),
        ("no HTTP", "does not speak HTTP", 3),
    ],
)
def test_only_a_read_is_tried_again_and_a_write_is_said_to_be_in_doubt(api, peer, release, how, told, reads):
    name = how.lower().replace(" ", "_")
    peer.routes[f"/{name}"] = misbehaving(how, release)
    limits = {"seconds": 2 if how == "hangs" else 60}
    for method in ("GET", "POST"):
        api.add_tool(f"{method.lower()}_{name}", method, f"{peer.url}/{name}", limits=limits)

    read = api.ask("Read", action={"tool": f"get_{name}"})
    confirmation = api.ask("Write", action={"tool": f"post_{name}"})["output"]["id"]
    write = api.ask("Confirm", action={"confirm": confirmation})
    for answer in (read, write):
        assert answer["status"] == "failed"
        assert told in text_of(answer)
    assert MAYBE_DONE in text_of(write)
    assert MAYBE_DONE not in text_of(read)
    assert "will not run again" in text_of(api.ask("Confirm", action={"confirm": confirmation}))
    assert [each.method for each in peer.asked] == [*["GET"] * reads, "POST"]
