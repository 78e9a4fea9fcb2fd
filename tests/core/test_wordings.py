"""What the product named itself reads in the viewer's language, whoever first needed it."""

import pytest
from django.utils import translation

from apps.knowledge.actions.scenarios import default_scenario
from apps.knowledge.actions.sources import own_source
from apps.tools.registry import registrations

pytestmark = pytest.mark.usefixtures("scoped")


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
        assert tool.name_and_label == "add_alert_rule · 正在添加提醒规则"
