from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from apps.core import vast
from apps.traces.models import Trace

CONVERSATION = str(uuid4())


@pytest.fixture(autouse=True)
def many(advertiser, scoped, monkeypatch):
    """250, a minute apart. They are counted by the hundred, and searched by the hundred."""
    monkeypatch.setattr(vast, "COUNTED", 100)
    monkeypatch.setattr(Trace, "search_window", 100)
    now, common = timezone.now(), {"organisation": advertiser.organisation, "member": advertiser, "duration_ms": 1}
    Trace.objects.bulk_create(
        Trace(
            input=f"{'退款' if n in (0, 99, 100, 249) else '花费'} {n}",
            status="success",
            created_at=now - timedelta(minutes=n),
            context={"conversation_id": CONVERSATION if n == 240 else str(uuid4())},
            **common,
        )
        for n in range(250)
    )


@pytest.mark.parametrize(
    ("page", "said", "has_next"),
    [("", "1–50 of 100+", True), ("2", "51–100 of 200+", True), ("5", "201–250 of 250<", False)]
    + [(odd, "201–250 of 250<", False) for odd in ("99", "9" * 30)]
    + [("x", "1–50 of 100+", True)],
)
def test_a_page_counts_a_little_past_itself(operator, browser, page, said, has_next):
    html = browser(operator).get("/traces/", {"page": page}).text
    assert (said in html, 'id="next-page"' in html) == (True, has_next)


def test_paging_by_the_count_reaches_every_trace(operator, api):
    client, seen, count = api(operator), [], 1
    assert client.get("/traces", {"limit": 10}).json()["has_more"]
    while len(seen) < count:
        body = client.get("/traces", {"offset": len(seen), "limit": 50}).json()
        seen, count = seen + [each["id"] for each in body["items"]], body["count"]
    assert (len(set(seen)), set(body)) == (250, {"items", "count"})


def test_a_search_goes_on_where_it_stopped(operator, api, browser):
    client, found, before = api(operator), [], ""
    while before is not None:
        response = client.get("/traces", {"q": "退款", "before": before})
        found.append([each["input"] for each in response.json()["items"]])
        before = response.headers.get("Search-Before")
    assert found == [["退款 0", "退款 99"], ["退款 100"], ["退款 249"]]
    first = browser(operator).get("/traces/", {"q": "退款"})
    assert "Search older ones" in first.text
    second = browser(operator).get("/traces/", {"q": "退款", "before": first.context["search_edge"].isoformat()})
    assert [each.input for each in second.context["page"]] == ["退款 100"]


def test_an_old_conversation_is_found_by_its_id(operator, api):
    assert [each["input"] for each in api(operator).get("/traces", {"q": CONVERSATION}).json()["items"]] == ["花费 240"]


@pytest.mark.parametrize("before", ["soon", "0001-01-01T00:00:00+08:00"])
def test_a_bad_time_is_refused_by_name(operator, api, before):
    response = api(operator).get("/traces", {"q": "x", "before": before})
    assert (response.status_code // 100, "before" in response.json()["detail"]) == (4, True)
