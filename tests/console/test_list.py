import pytest
from django.urls import reverse

from apps.tools.actions import save_version
from apps.tools.definition import define
from apps.tools.models import Registration
from apps.tools.tool import BUILT_IN
from tests.console.pages import soup, words

POST = {"method": "POST", "url": "https://erp.example.com/orders"}


def names(page, query):
    return {each.text for each in soup(page.get(f"/tools/?{query}")).select(".tool-name a")}


def test_search_and_filters(page, make):
    make("stock", tags=["erp"], description="Counts the shelves")
    make("order", http=POST, tags=["erp", "sales"], publish=False)
    assert names(page, "") == {"stock", "order", *BUILT_IN}
    assert names(page, "kind=built_in") == set(BUILT_IN)
    for query in ("kind=http", "state=draft", "tag=sales", "tag=erp&writes=1"):
        assert names(page, query) == {"order"}, query
    assert names(page, "q=SHELVES") == names(page, "tag=erp&writes=0") == {"stock"}


def test_a_row_shows_its_draft_and_counts_its_samples(page, make, operator):
    tool = make("stock", positive=["a", "b"], negative=["c"])
    save_version(operator, tool, define({"kind": "http", "http": POST}))
    assert "Published v1 Draft v2 controller_agent 3" in words(page.get("/tools/?kind=python"), "tbody tr")


def test_a_built_in_tool_is_shown_and_found_in_the_viewers_language(page, db):
    response = page.get("/tools/", headers={"Accept-Language": "zh-CN"})
    label = soup(response).select_one(".tool-name a + span").text
    assert not label.isascii()
    assert label in words(page.get("/tools/", {"q": label}, headers={"Accept-Language": "zh-CN"}), "tbody")


def test_query_budget(page, make, django_assert_max_num_queries):
    for number in range(4):
        make(f"tool_{number}", http=POST, positive=["a"])
    page.get("/tools/")
    with django_assert_max_num_queries(8):
        page.get("/tools/")


@pytest.mark.parametrize(
    ("action", "left"),
    [
        ("publish", {"used": "published", "draft": "published"}),
        ("offline", {"used": "published", "draft": "draft"}),
        ("delete", {"used": "published"}),
    ],
)
def test_a_bulk_action_spares_a_tool_in_use(page, make, action, left):
    ids = [make("used").id, make("draft", publish=False).id]
    make("caller", calls=["used"])
    response = page.post("/tools/", {"bulk": action, "ids": ids}, follow=True)
    assert dict(Registration.objects.filter(id__in=ids).values_list("name", "state")) == left
    assert ("used by caller" in response.text) == (action != "publish")


def test_offering_to_chat_keeps_the_other_tags(page, make):
    tool = make("stock", tags=["erp"])
    page.post(reverse("tools:list"), {"bulk": "offer", "ids": [tool.id]})
    tool.refresh_from_db()
    assert tool.tags == ["erp", "controller_agent"]
