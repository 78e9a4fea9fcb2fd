import pytest

from apps.releases.plans import Plan
from apps.scenes import actions, live, releasing, rendering
from apps.scenes.models import Render, Scene
from tests.scenes.defence.conftest import returning

TEXT = "{'blocks': [{'type': 'text', 'text': data['say']}]}"


@pytest.fixture
def client(operator, browser):
    return browser(operator)


def test_a_refused_request_keeps_what_was_typed(client, scoped):
    page = client.post("/cards/new/", {"name": "top", "kind": "free", "requirement": "Big numbers", "input": "{oops"})
    assert "not valid JSON" in page.text
    assert "Big numbers" in page.text
    assert not Scene.objects.filter(name="top").exists()


def test_a_scene_with_no_code_has_every_page(operator, client, scoped):
    scene = actions.create_scene(operator, "bare")
    for page in ("", "edit/", "inputs/", "release/", "versions/", "renders/", "settings/"):
        assert client.get(f"/cards/{scene.id}/{page}").status_code == 200


def test_the_preview_escapes_the_card_and_blames_the_line_of_a_loser(client, released):
    scene = released(TEXT, {"say": "hi"}, kind="free")
    sent = {"name": ["broken", "main"], "code": [returning("1 / 0"), returning(TEXT)], "typed": '{"say": "<b>"}'}
    page = client.post(f"/cards/{scene.id}/preview/", sent).text
    assert 'data-transform="broken" data-line="2"' in page
    assert "<b>" not in page
    assert 'class="card"' in page


def test_saving_over_a_colleagues_version_is_refused_once(operator, client, released):
    scene = released("1", {})
    actions.save_version(operator, scene, returning("2"))
    page = client.post(f"/cards/{scene.id}/edit/", {"name": "main", "code": returning("333"), "based_on": 1})
    assert "saved while you were editing" in page.text
    assert "return 333" in page.text
    assert page.context["form"]["based_on"].value() == 2


def test_a_stand_in_is_not_another_render(operator, api, client, released):
    scene = released("1", {})
    for extra in ({"cause": "limit"}, {"stood_in": True}, {}):
        Render.objects.create(organisation_id=scene.organisation_id, scene=scene, version=1, ms=2, **extra)
    figures = api(operator).get("/cards/scenes/stock/timeline").json()
    assert (figures["calls"], figures["failures"], figures["buckets"][-1]["calls"]) == (2, 1, 2)
    assert "50.0%" in client.get(f"/cards/{scene.id}/renders/").text
    assert client.get("/cards/?is_alarmed=0&q=stock").context["page"][0].render_count == 2


def test_an_approval_in_stages_starts_a_canary_that_the_page_then_shows(operator, client, released):
    scene = released("1", {})
    actions.save_version(operator, scene, returning("2"))
    page = client.post(f"/cards/{scene.id}/versions/2/approve/", {"way": "stages", "stages": "10, 100"}, follow=True)
    assert (page.context["release"].canary.number, page.context["release"].percent) == (2, 10)
    assert 'id="canary"' in page.text


def test_the_history_marks_a_failed_canary_and_sends_it_back_to_the_gate(operator, client, released):
    scene = released("{'n': 1}", {"a": 1})
    actions.save_version(operator, scene, returning("{'n': data['a']}"))
    releasing.release(operator, scene, 2, Plan(percent=99))
    for key in range(12):
        rendering.render(live.named(scene.organisation_id, scene.name), {}, key)
    page = client.get(f"/cards/{scene.id}/versions/").text
    assert "Rolled back" in page
    assert f"/cards/{scene.id}/release/?version=2" in page
    assert "/versions/2/restore/" not in page


def test_the_example_form_shows_what_a_card_must_be(client, released):
    scene = released("{'total': 1}", {}, schema={"required": ["total"]})
    assert "total" in client.get(f"/cards/{scene.id}/inputs/examples/new/").text
