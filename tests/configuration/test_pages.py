import pytest
from django.urls import reverse

from apps.agents.console.forms import SECTIONS
from apps.llm.prompts import shipped


@pytest.fixture
def console(browser, operator):
    return browser(operator)


def address(part):
    return f"{reverse('assistant:edit')}?part={part}"


def submit(console, part, **changes):
    """Sends the page's form as it was drawn, but for the changes."""
    page = console.get(address(part))
    drawn = {field.name: field.value() for name in ("form", "saving") for field in page.context[name]}
    data = {name: value for name, value in (drawn | changes).items() if value is not None and value is not False}
    return console.post(address(part), data, follow=True)


def test_a_form_sent_unchanged_changes_nothing(console, assistant, llm, make):
    make("echo")
    assistant.save(
        models={"small": str(llm.endpoint.id), "daily_cost": 1.5},
        prompts={"policy": "One.\nTwo."},
        tools={"excluded": ["read_document"], "pinned": {"echo": 1}},
        knowledge={"threshold": 0, "written": False},
        guards={"blocked_terms": ["a b", "<i>"]},
    )
    for part in SECTIONS:
        assert "That is what version 1 already says." in submit(console, part).text, part


def test_forms_build_one_draft_which_is_published_compared_and_rolled_back(console, assistant, make):
    make("echo")
    submit(console, "guards", blocked_terms="<b>casino</b>\r\n\r\n刷单\r\n刷单", note="No gambling")
    submit(console, "prompts", text_policy="Be brief.")
    submit(console, "tools", pin="echo@1", publish="")
    settings = assistant.state["settings"]
    assert settings["guards"]["blocked_terms"] == ["<b>casino</b>", "刷单"]
    assert (settings["prompts"], settings["tools"]["pinned"]) == ({"policy": "Be brief."}, {"echo": 1})
    page = console.get(reverse("assistant:versions"), {"old": 0, "new": 3}).text
    assert "&lt;b&gt;casino" in page
    assert "No gambling" in page
    console.post(reverse("assistant:roll_back"))
    assert assistant.state["in_force"] == 0
    assert console.get(address("prompts")).context["form"]["text_policy"].value() == shipped()["policy"]


def test_a_refused_form_keeps_what_was_typed(console, assistant):
    assert "less than or equal to 6" in submit(console, "policy", actions=9).text
    assistant.save(policy={"actions": 3})
    page = submit(console, "guards", blocked_terms="casino", based_on=0)
    assert "was saved while you were editing" in page.text
    assert (page.context["form"]["blocked_terms"].value(), assistant.state["latest"]) == ("casino", 1)


def test_a_question_is_tried_on_a_draft(console, assistant):
    number = assistant.save(guards={"blocked_terms": ["casino"]})

    def tried(version):
        return console.post(reverse("assistant:try"), {"question": "A casino", "version": version}).text

    assert "I cannot help with that here" in tried(number)
    assert "I cannot help with that here" not in tried(0)
