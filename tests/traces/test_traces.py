import json
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.traces.actions import rated
from apps.traces.values import readable
from apps.traces.waterfall import waterfall
from tests.traces.samples import record


@pytest.fixture
def traces(advertiser, colleague):
    march = datetime(2025, 3, 1, 23, 59, tzinfo=UTC)
    record(advertiser, "first", answer="花费 100%", created_at=march, rating="down")
    record(colleague, "second", status="unsupported", created_at=march + timedelta(minutes=2))
    record(advertiser, "third", route="story", context={"conversation_id": "c0ffee"})


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({}, ["third", "second", "first"]),
        ({"q": "花费"}, ["first"]),
        ({"q": "%"}, ["first"]),
        ({"q": "c0ffee"}, ["third"]),
        ({"status": "unsupported"}, ["second"]),
        ({"rating": "down"}, ["first"]),
        ({"route": "story"}, ["third"]),
        ({"until": "2025-03-01"}, ["first"]),
        ({"since": "2025-03-02", "until": "9999-12-31"}, ["third", "second"]),
    ],
)
def test_the_page_and_the_api_find_the_same_traces(traces, operator, browser, api, query, found):
    assert [trace.input for trace in browser(operator).get("/traces/", query).context["page"]] == found
    assert [item["input"] for item in api(operator).get("/traces", query).json()["items"]] == found


def test_traces_are_filtered_by_member(traces, operator, colleague, browser, api):
    page = browser(operator).get("/traces/", {"member": colleague.id}).context["page"]
    assert [trace.input for trace in page] == ["second"]
    assert api(operator).get("/traces", {"member_id": colleague.id}).json()["count"] == 1


def test_more_rows_cost_no_more_queries(operator, colleague, browser, django_assert_max_num_queries):
    for _ in range(20):
        record(colleague)
    client = browser(operator)
    with django_assert_max_num_queries(8):
        client.get("/traces/")


def test_a_pasted_id_opens_its_trace_but_not_for_a_stranger(operator, advertiser, stranger, browser):
    trace = record(advertiser)
    query = {"q": f" {str(trace.id).upper()} "}
    assert browser(operator).get("/traces/", query).url == f"/traces/{trace.id}/"
    typed = browser(operator).get("/traces/", query, headers={"HX-Request": "true"})
    assert typed["HX-Redirect"] == f"/traces/{trace.id}/"
    assert browser(stranger).get("/traces/", query).status_code == 200


def test_the_detail_page_shows_text_as_text_and_folds_a_large_output(operator, advertiser, browser):
    rows = [{"campaign": f"<i>夏装 {n}", "spend": n} for n in range(50)]
    trace = record(advertiser, "<i>question", {"rows": rows}, answer="<i>answer", versions={"adsteward": "9.8.7"})
    html = browser(operator).get(trace.get_absolute_url()).text
    assert "<i>" not in html
    for text in ("&lt;i&gt;question", "&lt;i&gt;answer", "&lt;i&gt;夏装 49", "9.8.7"):
        assert text in html
    assert html.count('class="trace-fold"') == 1


def test_the_waterfall_places_nested_steps_within_the_turn(advertiser, scoped):
    trace = record(advertiser, duration_ms=2000)
    trace.steps.filter(number=2).update(started_ms=500, duration_ms=1200)
    agent, tool = waterfall(trace, trace.steps.all())
    assert (agent.depth, tool.depth, tool.start, tool.length, tool.duration) == (0, 1, 25, 60, "1.20 s")


@given(st.recursive(st.none() | st.integers() | st.text(), lambda x: st.lists(x) | st.dictionaries(st.text(), x)))
def test_a_value_made_readable_is_the_same_json(value):
    assert json.loads(readable(value)) == value


def test_the_asker_reads_the_steps(advertiser, api):
    steps = api(advertiser).get(f"/traces/{record(advertiser, output={'items': [1]}).id}").json()["steps"]
    assert [(step["name"], step["parent"], step["output"]) for step in steps] == [
        ("data_agent", None, None),
        ("query", 1, {"items": [1]}),
    ]


def test_a_rating_is_kept_changed_taken_back_and_announced(advertiser, api):
    path, client, heard = f"/traces/{record(advertiser).id}", api(advertiser), []

    def listen(trace, **_):
        heard.append(trace.rating)

    rated.connect(listen)
    for rating in ("up", "down", None):
        client.post(f"{path}/feedback", {"rating": rating})
        assert client.get(path).json()["rating"] == rating
    rated.disconnect(listen)
    assert heard == ["up", "down", ""]


@pytest.mark.parametrize("body", [{}, {"rating": "great"}])
def test_a_bad_rating_is_refused_by_name(advertiser, api, body):
    response = api(advertiser).post(f"/traces/{record(advertiser).id}/feedback", body)
    assert response.status_code == 422
    assert "rating" in response.json()["detail"]
