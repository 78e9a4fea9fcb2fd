import pytest
from django_scopes import scope

from apps.agents.models import Picture
from apps.evaluation.cases.actions import return_case
from apps.evaluation.cases.models import Reason
from apps.traces.models import Step
from tests.evaluation.cases.making import make_case, make_turn

PHONE = "13812345678"


@pytest.fixture
def case(organisation, advertiser, settings):
    settings.CHROMIUM = "none"
    with scope(organisation=organisation):
        turn = make_turn(advertiser, f"=打{PHONE}<script>", f"已记下{PHONE}")
        Picture.objects.create(organisation=organisation, member=advertiser, turn=turn, media_type="image/png")
        told = {"label": PHONE, "input": {PHONE: int(PHONE)}, "output": [PHONE], "error": PHONE, "started_ms": 0}
        Step.objects.create(trace=turn.trace, number=1, kind="tool", name="call_back", **told)
        make_case(advertiser, "怎么退款", reason=Reason.SLOW)
        return return_case(turn.trace, Reason.RATED_DOWN)


def test_annotators_read_masked_text_wherever_operators_read_the_original(case, api, browser, annotator, operator):
    one = f"/evaluation/cases/{case.id}"
    pages = ["/evaluation/cases/", f"{one}/", f"{one}/trace/", "/evaluation/cases/export/?format=csv"]
    calls = ["/evaluation/cases", one, f"{one}/trace", "/evaluation/case-export?format=csv"]
    for member in (annotator, operator):
        for client, paths in ((browser(member), pages), (api(member), calls)):
            for path in paths:
                response = client.get(path)
                assert (response.status_code, PHONE in response.text) == (200, member.is_operator), path
                assert "<script>" not in response.text or path not in pages[:3]


def test_no_piece_of_a_detail_is_left_in_search_terms_or_quotations(organisation, advertiser, annotator, api):
    with scope(organisation=organisation):
        question = "138 2026 5678 或 wang.fang88@example.com 或 一三九二二三三四四五五"
        turn = make_turn(advertiser, question, "不明白“5678”。2026-03-17 花费 138.50")
        terms = [{"text": each} for each in ("5678", "wang", "fang88", "三三四四", "花费")]
        Step.objects.create(trace=turn.trace, number=1, kind="tool", name="search", output=terms, started_ms=0)
        one = f"/evaluation/cases/{return_case(turn.trace, Reason.SLOW).id}"
    shown = api(annotator).get(one).json()
    assert shown["answer"] == "不明白“••••”。2026-03-17 花费 138.50"
    assert "“5678" not in str(shown)
    (step,) = api(annotator).get(f"{one}/trace").json()["steps"]
    assert [each["text"].strip("•") for each in step["output"]] == ["", "", "", "", "花费"]


def test_earlier_turns_are_folded_on_a_cases_page(organisation, advertiser, annotator, browser):
    with scope(organisation=organisation):
        first = make_turn(advertiser, "第一问")
        case = make_case(advertiser, "第二问", conversation=first.conversation)
    page = browser(annotator).get(f"/evaluation/cases/{case.id}/").text
    folded, shown = page.split('class="frozen-earlier"')[1].split("</details>", 1)
    assert ("第一问" in folded, "第二问" in folded, "第二问" in shown) == (True, False, True)


def test_search_confirms_no_guess(case, api, browser, annotator, operator):
    def found(member, words):
        count = api(member).get("/evaluation/cases", {"q": words}).json()["count"]
        assert browser(member).get("/evaluation/cases/", {"q": words}).context["page"].paginator.count == count
        return count

    assert (found(annotator, "1381"), found(annotator, "已记下"), found(operator, "1381")) == (0, 1, 1)
    assert api(annotator).get("/evaluation/case-groups", {"q": "1381"}).json()["count"] == 0


def test_annotators_see_no_picture_account_or_other_trace(case, api, browser, annotator, operator):
    shown = api(annotator).get(f"/evaluation/cases/{case.id}").json()
    (turn,) = shown["conversation"]
    assert (turn["pictures"], turn["withheld_pictures"], shown["asker_id"]) == ([], 1, None)
    assert "/evaluation/cases/pictures/" in browser(operator).get(case.get_absolute_url()).text
    assert api(annotator).get(f"/traces/{case.trace_id}").status_code == 403


def test_filters_groups_and_the_export_agree(case, browser, annotator):
    client = browser(annotator)
    assert list(client.get(case.group.get_absolute_url()).context["page"]) == [case]
    assert len(client.get("/evaluation/cases/groups/").context["page"]) == 2
    (_header, row) = client.get("/evaluation/cases/export/?format=csv&reason=rated_down").text.splitlines()
    assert ",'=打" in row
    assert client.get("/evaluation/cases/export/?since=soon").status_code == 400
    assert client.get("/evaluation/cases/?group=x").status_code == 200


def test_a_changed_template_does_not_change_the_answer(case, browser, operator, monkeypatch):
    monkeypatch.setattr("apps.cards.drawing.draw_block", lambda *given, **named: "redrawn")
    page = browser(operator).get(case.get_absolute_url()).text
    assert f"已记下{PHONE}" in page
    assert "redrawn" not in page


def test_a_missing_chromium_is_named(case, api, browser, annotator):
    assert "Chromium is not installed" in browser(annotator).get(f"/evaluation/cases/{case.id}/screenshot/").text
    assert api(annotator).get(f"/evaluation/cases/{case.id}/screenshot").status_code == 409
