import pytest

from apps import sandbox
from apps.core.errors import Busy, Conflict
from apps.scenes import actions, shipped
from apps.scenes.models import Scene
from apps.stories.actions import create_story
from apps.stories.definition import Story
from apps.tools.actions import delete_tool
from apps.tools.demo.examples import install_examples
from apps.tools.usage import InUse
from apps.traces.models import Step, Trace
from tests.policy.conftest import STUCK, reply

TILE = "{'blocks': [{'type': 'figures', 'items': [{'label': 'Days', 'value': data['days']}]}]}"


@pytest.fixture
def stock(make, publish):
    tool = make("stock", parameters={"properties": {"days": {"type": "integer"}, "note": {"type": "string"}}})
    publish(TILE, tool="stock")
    return tool


def run(ask, **typed):
    return ask("Stock", action={"tool": "stock", "typed": typed})


def test_a_result_is_drawn_by_its_scene_and_traced(stock, ask):
    answer = run(ask, days="3")
    assert (answer.blocks("figures")[0]["items"][0]["value"], answer.blocks("facts")) == (3, [])
    assert (answer["output"], Trace.objects.get().versions["scene:top"]) == ({"days": 3}, 1)


def test_a_failure_shows_the_default_card(stock, ask):
    answer = run(ask, note="late")
    assert (answer["status"], answer.blocks("facts")[0]["items"]) == ("success", [["note", "late"]])
    told = Step.objects.get(name="scene:top").output
    assert (told["fallback"], told["failures"]) == ("default", [{"version": 1, "cause": "missing_key"}])


def test_a_busy_sandbox_is_no_error_and_no_fault_of_the_scene(stock, ask, monkeypatch):
    def busy(code, function, *arguments, real=sandbox.run, **options):
        if function == "transform":
            raise Busy
        return real(code, function, *arguments, **options)

    monkeypatch.setattr(sandbox, "run", busy)
    assert run(ask, days="3").blocks("facts")
    assert not Scene.objects.get().renders.exists()


def test_the_card_is_under_a_models_reply(shop, publish, llm, ask):
    publish(TILE, tool="track_parcel")
    llm.play(("track_parcel", {"parcel_id": "P7020"}), reply("请联系快递。"))
    assert ask(STUCK).blocks("figures")[0]["items"][0]["value"] == 13


def test_a_story_shows_it_too(stock, operator, api):
    content = {
        "triggers": ["how is my stock"],
        "steps": [{"type": "call", "id": "found", "tool": "stock", "arguments": {"days": 4}}],
        "reply": [{"type": "card", "step": "found"}],
    }
    create_story(operator, "stock", Story.read(content), publish=True)
    said = api(operator).post("/ask", {"input": "how is my stock"}).json()["additionalOutput"]
    assert (said["route"], said["card"]["blocks"][0]["type"]) == ("story", "figures")


def test_a_tool_has_one_scene_which_it_names_before_it_goes(stock, operator):
    with pytest.raises(Conflict, match="top already draws"):
        actions.create_scene(operator, "second", tool="stock")
    with pytest.raises(InUse, match="top"):
        delete_tool(operator, stock)


def test_the_demos_scene_draws_its_tool(operator, scoped, ask):
    install_examples(operator)
    shipped.install_demo(operator)
    answer = ask("哪些计划在亏钱", action={"tool": "losing_campaigns", "typed": {"margin": "25"}})
    assert [each["label"] for each in answer.blocks("figures")[0]["items"]] == ["保本ROI", "未保本的计划", "总亏损"]
    assert answer.blocks("chart")[0]["labels"] == ["Lamps", "Chairs"]


def test_a_built_in_scene_is_given_once(operator, scoped):
    shipped.update_built_in()
    scene = Scene.objects.get(name="alert_rules")
    assert scene.release.stable.number == 1
    actions.delete_scene(operator, scene)
    shipped.update_built_in()
    assert not Scene.objects.exists()
