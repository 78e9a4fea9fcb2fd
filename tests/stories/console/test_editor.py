import json
from copy import deepcopy

import pytest
from bs4 import BeautifulSoup

from apps.core.yamls import write_yaml
from apps.stories.actions import save_version
from apps.stories.console.lookup import latest_of, story_with
from apps.stories.definition import Story
from apps.stories.shipped.installing import playbooks
from tests.stories.console.samples import STORY


class Editor:
    """Sends the form back as a browser does."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.page = BeautifulSoup(client.get(url).content, "html.parser")

    def press(self, do, typed=None):
        data = {each["name"]: each.get("value", "") for each in self.page.select("#editor input:not([type=checkbox])")}
        data |= {each["name"]: each.text.replace("\n", "\r\n") for each in self.page.select("#editor textarea")}
        for each in self.page.select("#editor select"):
            data[each["name"]] = (each.select_one("[selected]") or each.option)["value"]
        response = self.client.post(self.url, {**data, **(typed or {}), "do": do})
        if response.status_code == 200 and do != "run":
            self.page = BeautifulSoup(response.content, "html.parser")
        return response

    @property
    def draft(self):
        return json.loads(self.page.select_one("[name=draft]")["value"])

    def at(self, place):
        return self.page.find(id=f"at-{place}")


@pytest.fixture
def editor(story, browser, operator):
    return Editor(browser(operator), f"/stories/{story.id}/edit/")


def test_an_untouched_form_changes_no_shipped_story(story, browser, operator):
    assert playbooks()
    for name, definition in playbooks().items():
        save_version(operator, story, definition)
        editor = Editor(browser(operator), f"/stories/{story.id}/edit/")
        editor.press("redraw")
        assert json.dumps(editor.draft) == json.dumps(definition.dump()), name


def test_an_argument_is_offered_the_slots_and_only_earlier_outputs(editor):
    editor.press("add steps call")
    editor.press("redraw", {"steps.3.tool": "get_order"})
    first, last = ({each["value"] for each in editor.at(f"steps.{n}.arguments.limit").select("option")} for n in (1, 3))
    assert "@order_id" in first
    assert last - first == {"@order", "@order.status", "@order.days"}


def test_a_fault_shows_at_its_field_and_what_was_typed_stays(editor):
    editor.press("publish", {"steps.1.arguments.limit": "many", "reply.1.text": "{order.colour} <b>"})
    assert editor.at("steps.1.arguments.limit").textarea.text.strip() == "many"
    assert "integer" in editor.at("steps.1.arguments.limit").select_one(".errorlist").text
    assert "no field colour" in editor.at("reply.1").select_one(".errorlist").text
    assert latest_of(story_with(name="late_order")).number == 1

    assert editor.press("publish", {"steps.1.arguments.limit": "1,200", "reply.1.text": "Done"}).status_code == 302
    assert story_with(name="late_order").definition.steps[0].arguments["limit"] == 1200


def test_rows_are_added_moved_and_removed_with_their_edits(editor):
    editor.press("add reply advice", {"reply.1.text": "First"})
    editor.press("up reply.3", {"reply.3.items.1": "Wait", "reply.3.items.1:2": ""})
    editor.press("remove reply.3")
    assert editor.draft["reply"] == [{"type": "text", "text": "First"}, {"type": "advice", "items": ["Wait"]}]
    assert "Wait" in editor.page.select_one("#diagram").text


def test_an_unfinished_story_goes_to_yaml_and_back(editor):
    editor.press("add steps.2.otherwise assert")
    before = editor.draft
    editor.press("switch")
    editor.press("switch")
    assert editor.draft == before


@pytest.mark.parametrize(
    "wrong", [5, "x", [5], [[]], {"a": 1}, [{"type": []}], [{"type": "branch", "then": 1, "test": 2}]]
)
def test_yaml_of_any_shape_is_shown_with_its_faults(editor, wrong):
    editor.press("switch")
    editor.press("switch", {"yaml": write_yaml(dict.fromkeys(STORY, wrong))})
    assert editor.press("save").status_code == 200
    assert editor.page.select(".errorlist")


def test_unreadable_yaml_is_kept(editor):
    editor.press("switch")
    editor.press("switch", {"yaml": "steps: [\nreply"})
    assert editor.page.select_one("[name=yaml]").text.strip() == "steps: [\nreply"
    assert "Line" in editor.page.select_one(".alert.error").text


def test_a_save_over_anothers_is_refused_once(editor, story, operator):
    save_version(operator, story, Story.read(deepcopy(STORY) | {"description": "Theirs"}))
    editor.press("save", {"description": "Mine"})
    assert "Theirs" in editor.page.select_one(".diff").text
    assert editor.press("save").status_code == 302
    assert latest_of(story_with(name="late_order")).content["description"] == "Mine"


def test_a_dry_run_takes_the_unsaved_edits(editor):
    shown = editor.press("run", {"question": "Where is order 1001?", "reply.1.text": "{order.days} days"}).text
    assert "3 days" in shown
    assert "It holds" in shown


def test_a_built_in_tools_arguments_are_labelled_in_the_readers_language(story, browser, operator):
    save_version(operator, story, playbooks()["no_impressions"])
    page = browser(operator).get(f"/stories/{story.id}/edit/", headers={"Accept-Language": "zh-hans"})
    arguments = BeautifulSoup(page.content, "html.parser").select_one(".story-arguments").text
    assert "计划或商品" in arguments
    assert "Entity Id" not in arguments
