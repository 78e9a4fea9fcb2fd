import re
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings
from django.urls import URLResolver, get_resolver

from apps.accounts.models import Role
from apps.core import menu, overview
from apps.core.templatetags.console import shown

TEMPLATES = {path: path.read_text() for path in (settings.ASSETS / "templates").rglob("*.html")}


def test_the_menu_offers_each_role_exactly_the_pages_it_can_open(browser, operator, annotator, advertiser):
    for member in (operator, annotator, advertiser):
        client = browser(member)
        sidebar = client.get("/keys/").text.partition("</nav>")[0]
        for entry in menu.ENTRIES.values():
            assert (f'href="{entry.url}"' in sidebar) == (client.get(entry.url, follow=True).status_code == 200)


def test_a_page_below_an_entry_marks_that_entry(browser, operator):
    page = browser(operator).get("/members/invite/").text
    assert re.findall(r'href="([^"]+)" aria-current', page) == ["/members/"]


def pages(resolver, path="/", namespace=""):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from pages(each, f"{path}{each.pattern}", each.namespace or namespace)
        else:
            yield f"{path}{each.pattern}", f"{namespace}:{each.name}", getattr(each.callback, "roles", ())


def test_every_page_marks_an_entry_for_each_role_that_can_open_it():
    entries = {role: menu.entries_for(role) for role in Role}
    unmarked = {
        name
        for path, name, roles in pages(get_resolver())
        for role in roles
        if not menu.current(entries[role], path, name)
    }
    no_pages = {"accounts:home", "search:status", "releases:evidence", "releases:move", "releases:stop"}
    assert unmarked == {*no_pages, "accounts:password"}


def test_a_page_below_no_entry_marks_where_it_is_reached_from(browser, operator, annotator):
    for member, url, marked in [
        (operator, "/channels/", "/briefings/"),
        (annotator, "/channels/", "/notices/"),
        (operator, "/password/", "/password/"),
    ]:
        sidebar = browser(member).get(url).text.partition("</aside>")[0]
        assert re.findall(r'href="([^"]+)"[^>]* aria-current', sidebar) == [marked]


def test_the_language_switch_holds(browser, operator):
    client = browser(operator)
    back = {"Referer": "http://testserver/members/"}
    assert "<h1>成员</h1>" in client.post("/language/", {"language": "zh-hans"}, headers=back, follow=True).text


def test_first_steps_go_once_all_are_done(browser, operator, monkeypatch):
    done = []
    monkeypatch.setattr(overview, "PARTS", [overview.Step("Water the plants", lambda: bool(done), "accounts:keys")])
    assert "Water the plants" in browser(operator).get("/overview/").text
    done.append(True)
    assert "Water the plants" not in browser(operator).get("/overview/").text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (None, "—"),
        (0, "0"),
        (Decimal("1047924.38"), "1,047,924.38"),
        (date(2026, 1, 2), "2026-01-02"),
        (
            datetime(2026, 1, 2, 0, 30, tzinfo=ZoneInfo("Asia/Shanghai")),
            '<time datetime="2026-01-01T16:30:00+00:00">2026-01-01 16:30 UTC</time>',
        ),
    ],
)
def test_values_are_shown(value, text):
    assert shown(value) == text


def test_every_icon_that_is_named_is_drawn():
    drawn = set(re.findall(r'id="(\w+)"', (settings.ASSETS / "static/img/icons.svg").read_text()))
    named = re.findall(r'(?:<c-icon name| icon)="([\w-]+)"', "".join(TEMPLATES.values()))
    assert {*named, *(entry.icon for entry in menu.ENTRIES.values())} - drawn == set()


def test_no_template_has_script_that_the_security_policy_would_block():
    inline = re.compile(r"<script(?![^>]*(src=|application/json))|\s(hx-on\S*|on[a-z]+)=[\"']")
    assert [path.name for path, text in TEMPLATES.items() if inline.search(text)] == []
