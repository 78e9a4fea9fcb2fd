"""The list page, through the members' list."""

import pytest
from django.contrib.messages import get_messages

from apps.accounts.actions import add_member, issue_key
from apps.accounts.notices import notify

FRAGMENT = {"HX-Request": "true", "HX-Target": "list"}


@pytest.fixture
def console(browser, operator, annotator, advertiser):
    return browser(operator)


def names(response):
    return [member.username for member in response.context["page"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["advertiser", "annotator", "operator"]),
        ("sort=-username", ["operator", "annotator", "advertiser"]),
        ("q=TOR+ann", ["annotator"]),
        ("q=%25", []),
        ("q=oper%00ator", ["operator"]),
        ("role=advertiser", ["advertiser"]),
        ("sort=password&page=x", ["advertiser", "annotator", "operator"]),
        ("sort=-&page=99999999999999999999999", ["advertiser", "annotator", "operator"]),
    ],
)
def test_the_url_decides_the_rows(console, query, expected):
    assert names(console.get(f"/members/?{query}")) == expected


@pytest.mark.parametrize("sort", ["last_login", "-last_login"])
def test_blanks_sort_last(console, sort):
    assert names(console.get("/members/", {"sort": sort}))[0] == "operator"


def test_a_bad_filter_is_named(console):
    assert "boss is not one of the available choices" in console.get("/members/?role=boss").text


def test_pages_share_no_row_and_keep_the_query(console, organisation):
    for number in range(60):
        add_member(organisation, f"extra {number}", "advertiser")
    first, second = (console.get("/members/", {"q": "extra", "sort": "role", "page": page}) for page in (1, 2))
    assert len({*names(first), *names(second)}) == 60
    assert "?q=extra&amp;sort=role&amp;page=2" in first.text


def test_htmx_gets_the_very_fragment_that_the_page_includes(console):
    fragment = console.get("/audit/", headers=FRAGMENT)
    assert fragment.text.strip().startswith('<div id="list"')
    assert fragment.text in console.get("/audit/").text
    assert "HX-Target" in fragment["Vary"]


def test_an_empty_list_says_what_to_do_and_a_fruitless_search_does_not(console):
    assert "No keys yet" in console.get("/keys/").text
    assert "Nothing matches" in console.get("/keys/?q=x").text


def test_a_bulk_action_reports_a_refusal_and_goes_on(console, operator, advertiser):
    response = console.post("/members/?role=", {"bulk": "disable", "ids": [operator.pk, advertiser.pk]})
    refusal, done = map(str, get_messages(response.wsgi_request))
    assert ("last operator" in refusal, done, response.url) == (True, "Disable: 1 done.", "/members/?role=")


@pytest.mark.parametrize(
    ("form", "status"), [({"bulk": "burn"}, 400), ({"bulk": "disable"}, 400), ({"bulk": "disable", "ids": "x"}, 422)]
)
def test_a_bad_bulk_action_is_refused(console, form, status):
    assert console.post("/members/", form).status_code == status


@pytest.mark.parametrize("path", ["/members/", "/keys/", "/audit/", "/notices/"])
def test_lists_keep_their_query_budget_and_escape_their_cells(console, operator, django_assert_max_num_queries, path):
    for number in range(20):
        member = add_member(operator.organisation, f"<b>{number}", "advertiser", actor=operator)
        issue_key(member, "<b>key", member)
        notify(operator, "<b>notice", "/")
    with django_assert_max_num_queries(8):
        page = console.get(path).text
    assert "&lt;b&gt;" in page
    assert "<b>" not in page


def test_an_api_list_takes_a_window(api, operator, annotator, advertiser):
    body = api(operator).get("/members", {"limit": 1, "offset": 1}).json()
    assert ([each["username"] for each in body["items"]], body["count"]) == (["annotator"], 3)
