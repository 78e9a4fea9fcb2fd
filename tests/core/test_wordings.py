"""What the product named itself reads in the viewer's language, whoever first needed it."""

import pytest
from django.urls import reverse
from django.utils import translation

from apps.evaluation.datasets.actions import regression_set
from apps.evaluation.runs.actions import save_task
from apps.evaluation.runs.definition import Definition
from apps.evaluation.runs.forms import TaskForm
from apps.evaluation.runs.models import NIGHTLY
from apps.knowledge.actions.scenarios import default_scenario
from apps.knowledge.actions.sources import own_source
from apps.tools.registry import registrations

pytestmark = pytest.mark.usefixtures("scoped")
CHINESE = {"Accept-Language": "zh-hans"}


@pytest.fixture
def built_in(operator):
    organisation = operator.organisation
    task = save_task(organisation, Definition(name=NIGHTLY, dataset_id=regression_set(organisation).id))
    return own_source(organisation, "help"), default_scenario(organisation), task


@pytest.mark.parametrize("made_in", ["en", "zh-hans"])
def test_a_given_name_follows_the_reader_until_it_is_changed(operator, made_in):
    with translation.override(made_in):
        source, scenario = own_source(operator.organisation, "help"), default_scenario(operator.organisation)
    with translation.override("en"):
        assert (str(source), str(scenario)) == ("Advertising help", "Default")
    with translation.override("zh-hans"):
        assert (str(source), str(scenario)) == ("广告帮助", "默认")
        source.name = "Tools"
        assert str(source) == "Tools"


def test_a_built_in_tool_is_offered_in_the_readers_language(operator):
    tool = registrations(operator.organisation_id).get(name="add_alert_rule")
    with translation.override("zh-hans"):
        assert tool.name_and_label == "add_alert_rule · 添加提醒规则"


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("/knowledge/", "广告帮助"),
        ("/knowledge/scenarios/", "默认"),
        ("/evaluation/datasets/", "回归集"),
        ("/evaluation/", "每晚回归"),
        ("/evaluation/", "回归集"),
        ("/tools/", "添加提醒规则"),
    ],
)
def test_a_list_finds_a_built_in_thing_by_the_name_shown(browser, operator, built_in, url, name):
    client = browser(operator)
    pages = [client.get(url, {"q": words}, headers=CHINESE).context["page"] for words in (name, name + "乙")]
    assert [len(page) for page in pages] == [1, 0]


def test_a_form_shows_the_given_name_as_it_is_read(browser, operator, built_in):
    source, scenario, task = built_in
    client = browser(operator)
    for url, name in [
        (reverse("knowledge:source_settings", args=[source.id]), "广告帮助"),
        (scenario.get_absolute_url(), "默认"),
        (reverse("runs:edit", args=[task.id]), "每晚回归"),
    ]:
        assert f'name="name" value="{name}"' in client.get(url, headers=CHINESE).text


def test_saving_the_nightly_task_in_chinese_keeps_the_name_that_scripts_use(operator, built_in):
    with translation.override("zh-hans"):
        form = TaskForm(operator, built_in[2], {"name": "每晚回归"})
        form.is_valid()
    assert form.cleaned_data["name"] == NIGHTLY
