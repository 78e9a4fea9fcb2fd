import json
from base64 import b64encode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django_scopes import scopes_disabled
from PIL import Image

from apps.agents import pictures
from apps.agents.models import Picture
from tests.agents.conftest import account, ask  # noqa: F401
from tests.chat.samples import png

UNSEEN = "Your screenshot was not looked at"


def as_url(content):
    return f"data:image/png;base64,{b64encode(content).decode()}"


def uploaded(browser, content):
    response = browser.post(reverse("chat:add_picture"), {"file": SimpleUploadedFile("a.png", content)})
    return json.loads(response["HX-Trigger"])["chat:picture"]["id"]


def test_a_model_that_sees_gets_it_though_the_workflow_knows_the_words(scripted, ask):  # noqa: F811
    model = scripted(sees_images=True)
    model.play("A teal square.")
    answer = ask("spend yesterday", images=[as_url(png())])
    assert (answer.text, "data:image/png;base64," in model.prompts[0]) == ("A teal square.", True)
    assert ask("spend yesterday").rows == [{"spend": 40}]


@pytest.mark.parametrize("has_model", [False, True])
def test_otherwise_the_words_are_answered_and_the_asker_is_told(scripted, ask, has_model):  # noqa: F811
    if has_model:
        scripted()
    answer = ask("spend yesterday", images=[as_url(png())])
    assert (answer.rows, UNSEEN in answer.text, answer.blocks("links")) == ([{"spend": 40}], True, [])


def test_a_blind_model_is_sent_none(llm, ask):  # noqa: F811
    llm.play("I cannot say.")
    assert UNSEEN in ask("", images=[as_url(png())]).text
    assert "image_url" not in llm.prompts[0]


def test_with_no_model_an_operator_is_led_to_the_settings(api, operator):
    said = api(operator).post("/ask", {"input": "Write me a poem about autumn"}).json()["additionalOutput"]
    assert "No language model is set up" in said["text"]
    assert said["card"]["blocks"][-1]["items"][0]["url"] == reverse("llm:list")


@pytest.mark.parametrize(
    ("images", "status"),
    [
        ([as_url(b"<svg xmlns='http://www.w3.org/2000/svg'/>")], 400),
        ([as_url(png()[:60])], 400),
        ([as_url(png(kind="bmp"))], 400),
        (["data:image/png;base64,é"], 400),
        (["shot.png"], 400),
        ([as_url(png())] * 5, 413),
    ],
)
def test_what_is_no_screenshot_is_refused(api, advertiser, images, status):
    response = api(advertiser).post("/ask", {"input": "Look", "additionalInput": {"images": images}})
    assert response.status_code == status


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_PIXELS"])
def test_one_that_is_too_large_is_refused(api, advertiser, monkeypatch, limit):
    monkeypatch.setattr(pictures, limit, 100)
    response = api(advertiser).post("/ask", {"input": "Look", "additionalInput": {"images": [as_url(png())]}})
    assert response.status_code == 413


def test_it_is_scaled_down_and_loses_its_metadata(browser, advertiser):
    client = browser(advertiser)
    address = reverse("chat:picture", args=[uploaded(client, png((4096, 20), "jpeg", comment=b"my home"))])
    content = client.get(address).content
    assert (Image.open(BytesIO(content)).size, b"my home" in content) == ((2048, 10), False)


def test_it_is_its_members_alone_and_goes_with_its_conversation(api, browser, advertiser, operator):
    question = {"input": "Look", "additionalInput": {"images": [uploaded(browser(advertiser), png())]}}
    assert api(operator).post("/ask", question).status_code == 404
    client = api(advertiser)
    address = f"/conversations/{client.post('/ask', question).json()['additionalOutput']['conversation_id']}"
    (picture,) = client.get(f"{address}/turns").json()["items"][0]["pictures"]
    assert client.get(f"/pictures/{picture['id']}")["Content-Type"] == "image/png"
    client.delete(address)
    with scopes_disabled():
        assert not Picture.objects.exists()


def test_only_the_latest_unsent_ones_are_kept(browser, advertiser, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_UNSENT", 2)
    ids = [uploaded(browser(advertiser), png()) for _ in range(3)]
    with scopes_disabled():
        assert [str(each.id) for each in Picture.objects.all()] == ids[1:]


def test_it_keeps_its_address_when_it_is_sent(api, browser, advertiser):
    id = uploaded(client := browser(advertiser), png())
    assert api(advertiser).post("/ask", {"input": "spend", "additionalInput": {"images": [id]}}).status_code == 200
    assert client.get(reverse("chat:picture", args=[id])).status_code == 200
    with scopes_disabled():
        assert Picture.objects.get().turn
