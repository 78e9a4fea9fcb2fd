from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.tools.actions import publish_tool, save_version
from apps.tools.definition import define
from apps.tools.models import Health, Registration
from apps.tools.registry import registrations
from tests.console.pages import filled, soup, words
from tests.loopback import Reply

COUNT = {"properties": {"count": {"type": "integer"}}, "required": ["count"]}


def url(name, tool, *more):
    return reverse(f"tools:{name}", args=[tool.id, *more])


def giving(expression):
    return define({"kind": "python", "code": f"def run(arguments, context):\n    return {expression}\n"})


def test_a_trial_takes_the_form_or_json_and_any_version(page, make, operator):
    tool = make("echo", parameters=COUNT)
    save_version(operator, tool, giving("'second'"))
    form = filled(page.get(url("tool", tool)), "#trial")

    def result(**typed):
        return words(page.post(url("trial", tool), form | typed), "pre, .alert")

    assert result(**{"argument-count": "1,200"}) == '{"count": 1200}'
    assert "not a whole number" in result(**{"argument-count": "many"})
    assert result(mode="json", raw='{"count": 3}') == '{"count": 3}'
    assert "not valid JSON" in result(mode="json", raw="{")
    assert "JSON object" in result(mode="json", raw="[]")
    assert result(version="2") == '"second"'
    assert "no input fields" in page.post(url("trial", tool), {"version": "2", "do": "inputs"}).text


@pytest.mark.parametrize(("answer", "sent"), [("confirm", [b'{"count":2}']), ("cancel", [])])
def test_a_write_is_asked_about_and_runs_at_most_once(page, make, serve, answer, sent):
    server = serve()
    server.otherwise = Reply({"ok": True})
    tool = make("order", http={"method": "POST", "url": server.url}, parameters=COUNT, publish=False)

    asked = page.post(url("trial", tool), {"argument-count": "2"})
    assert (words(asked, "pre"), server.asked) == ('{"count": 2}', [])
    address = soup(asked).form["hx-post"]
    assert page.post(address, {"do": answer}).status_code == 200
    assert page.post(address, {"do": "confirm"}).status_code == 409
    assert [each.body.replace(b" ", b"") for each in server.asked] == sent


def test_the_overview_warns_of_what_keeps_a_tool_from_working(page, make):
    tool = make("stock", http={"url": "https://erp.example.com/"}, auth={"type": "bearer"}, tags=[], publish=False)
    now = timezone.now()
    rest = {"minute_began": now, "resting_until": now + timedelta(minutes=1)}
    Health.objects.create(organisation=tool.organisation, tool=tool, version=1, **rest)
    alerts = words(page.get(url("tool", tool)), ".alert")
    for warning in ("keeps failing", "No credential is saved for https://erp.example.com", "not offered to chat"):
        assert warning in alerts


def test_a_built_in_tool_has_its_pages_but_no_versions(page, scoped):
    for tool in registrations(scoped.id):
        assert "Try it" in words(page.get(url("tool", tool)))
    statuses = [page.get(url(name, tool)).status_code for name in ("access", "calls", "edit", "versions", "delete")]
    assert statuses == [200, 200, 404, 404, 404]


def test_versions_are_compared_published_and_rolled_back(page, make, operator, api):
    tool = make("echo")
    save_version(operator, tool, giving("'<b>'"), note="Bold")
    publish_tool(operator, tool)
    save_version(operator, tool, giving(3))

    response = page.get(url("versions", tool), {"old": 1, "new": 2})
    assert "Bold operator" in words(response)
    assert words(response, ".diff :is(.removed, .added) td:last-child") == "return arguments return '<b>'"
    assert words(page.get(url("versions", tool)), ".diff .added td:last-child") == "return 3"
    [lines] = api(operator).get("/tools/echo/comparison", {"old": 3, "new": 1}).json()["stretches"]
    assert [line["text"].strip() for line in lines if line["change"] == "removed"] == ["return 3"]
    assert page.get(url("versions", tool), {"old": "²"}).status_code == 404

    page.post(url("publish", tool, 3))
    assert "Roll back to v2" in words(page.get(url("versions", tool)))
    page.post(url("roll_back", tool))
    assert api(operator).get("/tools/echo").json()["stable"] == 2


@pytest.mark.parametrize(("step", "after"), [("offline", ["offline"]), ("delete", [])])
def test_a_tool_in_use_says_so_before_it_goes(page, make, step, after):
    tool = make("used")
    make("caller", calls=["used"])
    states = Registration.objects.filter(name="used").values_list("state", flat=True)
    assert "caller Python tool" in words(page.get(url(step, tool)))
    assert page.post(url(step, tool)).status_code == 409
    assert list(states.all()) == ["published"]
    page.post(url(step, tool), {"force": "on"})
    assert list(states.all()) == after


def test_access(page, make, advertiser):
    tool = make("echo", tags=["controller_agent", "erp"])
    form = filled(page.get(url("access", tool)), ".tool-access")
    assert (form["agents"], form["tags"]) == (["controller_agent"], ["erp"])
    assert "can have 20 tags" in words(page.post(url("access", tool), form | {"tags": "x" * 51}))
    page.post(url("access", tool), form | {"agents": "data_agent", "roles": [], "members": advertiser.id})
    tool.refresh_from_db()
    assert (tool.tags, tool.roles, tool.member_ids) == (["data_agent", "erp"], [], [advertiser.id])


def test_a_trace_leads_to_its_tool_and_is_filtered_by_origin(page, make):
    tool = make("echo")
    trace = page.get(soup(page.post(url("trial", tool))).a["href"])
    assert page.get(soup(trace).select_one(".trace-step a.end")["href"]).url == tool.get_absolute_url()
    assert "echo" in words(page.get("/traces/?origin=call"))
    assert "echo" not in words(page.get("/traces/?origin=turn"))
    assert "no tool named gone" in page.get("/tools/named/?name=gone", follow=True).text
