import ast
import re
from datetime import date
from decimal import Decimal

import pytest

from apps.accounts import audit
from apps.accounts.audit_details import KEYS
from apps.accounts.audit_words import SUBJECTS, VERBS, words_of
from apps.accounts.notices import notify
from apps.tickets import history
from tests.instance import CHECKOUT


def test_the_log_says_who_did_what_to_whom(api, operator, advertiser):
    client = api(operator)
    client.patch(f"/members/{advertiser.pk}", {"role": "annotator", "is_active": False})
    entries = client.get("/audit", {"actor_id": operator.pk}).json()["items"]
    assert [(each["actor"], each["action"], each["target"], each["details"]) for each in entries] == [
        ("operator", "member.disable", "advertiser", {}),
        ("operator", "member.change", "advertiser", {"role": "annotator"}),
    ]


def test_a_refused_change_leaves_no_entry(api, operator):
    api(operator).patch(f"/members/{operator.pk}", {"name": "Gone", "is_active": False})
    assert api(operator).get("/audit", {"action": "member.change"}).json()["count"] == 0


def test_details_may_have_any_name_and_awkward_values(api, browser, organisation, operator):
    audit.record(
        organisation, "report.import", "a\x00b", items=Decimal("1.10"), target=date(2026, 1, 2), action="\ud800"
    )
    [entry] = api(operator).get("/audit", {"q": "report.import"}).json()["items"]
    assert (entry["actor"], entry["target"]) == (None, "ab")
    assert entry["details"] == {"items": "1.10", "target": "2026-01-02", "action": ""}
    assert "2026-01-02" in browser(operator).get("/audit/").text


def test_another_tenants_actions_are_not_even_offered_as_filters(browser, organisation, stranger):
    audit.record(organisation, "secret.deed", "x")
    assert "secret.deed" not in browser(stranger).get("/audit/").text


def actions_in_source():
    """Each `subject.verb` given to a function that takes an `action`, or named so, in an app that writes the log."""
    texts = {path: path.read_text() for path in (CHECKOUT / "apps").rglob("*.py")}
    takes_action = re.compile(r"def (\w+)\([^)]*\baction: str")
    recorders = {name for text in texts.values() if "audit" in text for name in takes_action.findall(text)}
    for text in texts.values():
        if not re.search(r"audit\.record|record_change", text):
            continue
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in recorders:
                given = node.args
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "action":
                given = [node.value]
            else:
                continue
            for each in given:
                yield from re.findall(r"'([a-z_]+\.[a-z_]+)'", ast.unparse(each))


def test_every_action_has_words_and_no_word_is_left_over():
    actions = {*actions_in_source(), *(f"ticket.{verb}" for verb in history.WORDS)}
    assert {"member.disable", "sale.reset", "scene.release", "canary.promote", "copy_term.create"} <= actions
    assert [each for each in actions if words_of(each) == each] == []
    subjects, verbs = zip(*(each.split(".") for each in actions), strict=True)
    assert (set(subjects), set(verbs)) == (set(SUBJECTS), set(VERBS))


@pytest.mark.parametrize(("language", "words"), [("en", "Tool: published"), ("zh-hans", "工具：发布")])
def test_the_page_shows_filters_and_finds_an_action_by_its_words(browser, organisation, operator, language, words):
    audit.record(organisation, "tool.publish", "weather")
    audit.record(organisation, "tool.delete", "tides")
    for asked in ({"q": words}, {"action": "tool.publish"}):
        page = browser(operator).get("/audit/", asked, headers={"Accept-Language": language}).text
        assert f">{words}</option>" in page
        assert f">{words}</span>" in page
        assert "tides" not in page


def test_every_detail_that_is_named_in_a_call_has_words():
    texts = [path.read_text() for path in (CHECKOUT / "apps").rglob("*.py")]
    nodes = [node for text in texts if "audit.record" in text for node in ast.walk(ast.parse(text))]
    calls = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "audit.record"]
    named = {each.arg for call in calls for each in call.keywords if each.arg}
    assert "version" in named
    assert named - set(KEYS) == set()


def test_details_are_worded_for_the_reader(browser, organisation, operator):
    audit.record(organisation, "tool.grant", "weather", tags=["a", "b"], offline=True, owner=None, count=0, odd="x")
    page = browser(operator).get("/audit/", headers={"Accept-Language": "zh-hans"}).text
    for shown in "标签</span> a、b", "下线</span> 是", "负责人</span> —", "数量</span> 0", "odd</span> x":
        assert shown in page


def test_notices_reach_their_member_only_newest_first(api, advertiser, operator):
    notify(advertiser, "first")
    notify(advertiser, "second\x00")
    assert [each["text"] for each in api(advertiser).get("/notices").json()["items"]] == ["second", "first"]
    assert api(operator).get("/notices").json() == {"items": [], "count": 0}


def test_opening_a_notice_marks_it_read_and_follows_its_link(browser, advertiser):
    notice = notify(advertiser, "Look", "/keys/")
    notify(advertiser, "Later")
    page = browser(advertiser).get(f"/notices/{notice.pk}/", follow=True)
    assert page.request["PATH_INFO"] == "/keys/"
    assert '<span class="count">1</span>' in page.text


def test_marking_all_read_leaves_others_unread(api, advertiser, colleague):
    notify(advertiser, "Mine")
    notify(colleague, "Theirs")
    api(advertiser).post("/notices/read")
    assert [api(each).get("/notices", {"unread": True}).json()["count"] for each in (advertiser, colleague)] == [0, 1]
