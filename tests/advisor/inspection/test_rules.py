from pathlib import Path

import pytest
from django.utils import translation

from apps.accounts.notices import notices_of
from apps.ads import actions as ads
from apps.advisor.inspection.actions import inspect
from apps.advisor.inspection.reading import open_findings
from apps.advisor.inspection.rules import actions
from apps.advisor.inspection.rules.reading import read_rule
from apps.advisor.inspection.wishes import wish_in
from apps.core.errors import Conflict, Problem
from tests.ads.language.shop import CATALOG, NAMES, TODAY
from tests.advisor.inspection.shop import load

HERE = Path(__file__).parent


def pairs(name):
    return [tuple(line.split(" => ")) for line in (HERE / name).read_text().splitlines()]


def reading(text):
    with translation.override("en"):
        try:
            return read_rule(text, CATALOG, TODAY).words(NAMES)
        except Problem as problem:
            return f"! {problem}"


def wish(text):
    found = wish_in(text)
    return "-" if not found else f"{found.change} {found.number}" if found.kind == "change" else found.kind


def test_rules_are_read_or_refused_with_the_cause():
    assert [(text, reading(text)) for text, expected in pairs("rules.txt") if reading(text) != expected] == []


def test_only_wishes_for_inspection_are_claimed():
    assert [(text, wish(text)) for text, expected in pairs("wishes.txt") if wish(text) != expected] == []


def test_no_data_question_is_claimed():
    lines = (HERE.parents[1] / "ads/language/readings.txt").read_text().splitlines()
    assert [line for line in lines if wish_in(line.split("=>")[0].split(">>")[-1])] == []


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("Chairs的ROI连续3天低于3就提醒我", True),
        ("Chairs的ROI连续4天低于3就提醒我", False),
        ("alert me if any campaign spends over 1500 a day", True),
        ("某计划点击率比前一天跌30%", True),
        ("ROI is below 2", False),
        ("spend over the last 60 days is under 100", None),
    ],
)
def test_a_rule_says_whether_it_holds(account, advertiser, text, holds):
    load(account, ("Chairs", range(3), {"cpc": 2}), ("Rugs", [0], {"ctr": 0.6}))
    assert actions.add_rule(advertiser, account, text).holds is holds


def test_a_rule_tells_its_author_once_and_nobody_else(account, advertiser, operator):
    load(account)
    actions.add_rule(advertiser, account, "any campaign spends over 1200 a day")
    load(account, ("Desks", [0], {"impressions": 1.3}))
    inspect(account)
    inspect(account)
    (notice,) = notices_of(advertiser)
    assert "Desks" in notice.text
    assert ([each.kind for each in open_findings(advertiser)], open_findings(operator)) == (["rule"], [])


def test_a_rule_follows_its_plan_through_an_undone_import(account, advertiser):
    load(account)
    rule = actions.add_rule(advertiser, account, "Desks spends over 1200")
    ads.undo(advertiser, account.imports.get())
    load(account, ("Desks", [0], {"impressions": 1.3}))
    inspect(account)
    rule.refresh_from_db()
    assert rule.holds


def test_rules_are_kept_in_chat(account, advertiser, api):
    load(account)
    client = api(advertiser)

    def ask(text):
        return client.post("/ask", {"input": text}).json()

    added = ask("alert me if ROI is below 5 for 3 days in a row")["additionalOutput"]["text"]
    assert "on each of 3 days in a row, ROI < 5" in added
    assert "it holds: ROI was 4.0" in added
    assert ask("ROI连续3天低于5就提醒我")["output"]["number"] == 1
    assert ask("暂停规则1")["output"]["paused"]
    assert open_findings(advertiser) == []
    assert ask("resume the rule")["output"]["holds"]
    refused = ask("alert me if mobile spend is over 100")
    assert (refused["status"], "“mobile”" in refused["additionalOutput"]["text"]) == ("unsupported", True)
    undo = ask("delete rule 1")["additionalOutput"]["card"]["blocks"][1]["items"][0]["ask"]
    assert ask("list my alerts")["output"]["rules"] == []
    assert ask(undo)["output"]["holds"]


def test_the_page_keeps_what_it_refuses_and_rules_are_limited(account, advertiser, browser, monkeypatch):
    load(account, columns=("Clicks", "Spend"))
    client = browser(advertiser)
    refused = client.post("/findings/rules/", {"account": account.id, "text": "ROI under 2"}).text
    assert 'value="ROI under 2"' in refused
    assert "no Revenue column" in refused
    added = client.post("/findings/rules/", {"account": account.id, "text": "CPC above 2"}, follow=True).text
    assert "Read as: The whole account, in one day, CPC &gt; 2" in added
    monkeypatch.setattr(actions, "MOST_RULES", 1)
    with pytest.raises(Conflict, match="1 rules"):
        actions.add_rule(advertiser, account, "CPC above 3")
