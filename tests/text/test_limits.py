"""docs/limits.md says what the code does, and each kind of limit refuses."""

import pkgutil
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.accounts import rates as member_rates
from apps.chat.feed import Feed, Message
from apps.core import rates
from apps.jobs.actions import MAX_UNFINISHED
from apps.jobs.models import Job
from apps.protocols.mcp.door import visit_of
from tests.cast import PASSWORD
from tests.instance import CHECKOUT

FIGURE = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)( [MK]B)?")
UNITS = {" MB": 2**20, " KB": 2**10, "": 1}


def in_code(names):
    owner = ""
    for name in names.split():
        if "." in name:
            owner, _, name = (name if name.startswith("django.") else f"apps.{name}").rpartition(".")
        unit = 2**20 if "MEGABYTES" in name else 2**10 if "KILOBYTES" in name else 1
        yield getattr(pkgutil.resolve_name(owner), name) * unit


def test_the_docs_figures_are_the_codes():
    rows = re.findall(r"^\| (?!What \|)(.+?) \| (.+?) \|", (CHECKOUT / "docs/limits.md").read_text("utf-8"), re.M)
    stated = {
        what: [float(number.replace(",", "")) * UNITS[unit] for number, unit in FIGURE.findall(figures)]
        for what, figures in rows
    }
    lines = Path(__file__).with_name("limits.txt").read_text("utf-8").splitlines()[1:]
    assert stated == {what: list(in_code(names)) for what, names in (line.split(": ") for line in lines)}


def nested(levels):
    return {"a": nested(levels - 1)} if levels else 1


def file(name, data):
    return SimpleUploadedFile(name, data)


TOOL = {"name": "big", "kind": "python", "code": "def run(arguments, context):\n    return 1\n"}
TOOLS = b"format: adsteward-tools/1\ntools:\n"
PAST = {
    "body": ("/ask", lambda: {"input": "x" * 3 * 2**20}, 413, "too large"),
    "depth": ("/ask", lambda: {"input": "hello", "other": nested(100)}, 413, "100 levels"),
    "question": ("/ask", lambda: {"input": "x" * 1001}, 413, "1000"),
    "screenshots": ("/ask", lambda: {"input": "x", "additionalInput": {"images": list("abcde")}}, 413, "4"),
    "screenshot": ("/pictures", lambda: file("a.png", bytes(5 * 2**20 + 1)), 413, "5 MB"),
    "memory": ("/memories", lambda: {"text": "x" * 301}, 400, "300"),
    "search": ("/knowledge/search", lambda: {"query": "x" * 1001}, 422, "1000"),
    "lines of copy": ("/copy/check", lambda: {"lines": ["x"] * 51}, 422, "50"),
    "tags": ("/tools", lambda: {**TOOL, "tags": [f"t{n}" for n in range(21)]}, 400, "20"),
    "samples": ("/tools", lambda: {**TOOL, "samples": {"positive": [f"q{n}" for n in range(5001)]}}, 413, "5"),
    "file of tools": ("/tool-files", lambda: file("a.yaml", bytes(20 * 2**20 + 1)), 413, "20 MB"),
    "tools in a file": ("/tool-files", lambda: file("a.yaml", TOOLS + b"- name: a\n" * 2001), 413, "2000"),
    "depth of a file": ("/tool-files", lambda: file("a.yaml", b"[" * 66 + b"]" * 66), 413, "deep"),
    "OpenAPI": ("/tools/imports", lambda: file("a.json", bytes(16 * 2**20 + 1)), 413, "16"),
    "file of samples": ("/tool-samples/imports", lambda: file("a.csv", bytes(10 * 2**20 + 1)), 413, "10 MB"),
    "SKILL.md": ("/stories/imports", lambda: file("SKILL.md", bytes(500 * 2**10 + 1)), 413, "500 KB"),
    "requirement": ("/cards/scenes", lambda: {"name": "a", "kind": "table", "requirement": "x" * 4001}, 413, "4000"),
    "ticket": ("/tickets", lambda: {"title": "a", "description": "x" * 10_001}, 422, "10000"),
}


@pytest.mark.parametrize(("path", "make", "status", "words"), PAST.values(), ids=PAST)
def test_past_a_limit_is_a_refusal_that_names_it(api, operator, path, make, status, words):
    client, given = api(operator), make()
    response = client.post(path, given) if isinstance(given, dict) else client.upload(path, given)
    assert (response.status_code, words in response.json()["detail"]) == (status, True), response.json()


def test_writes_are_counted_by_member_across_pages_and_the_api(api, browser, operator, advertiser, settings):
    settings.WRITES_A_MINUTE = 2
    client, page = api(advertiser), browser(advertiser)
    assert client.post("/notices/read").status_code < 300
    assert page.post(reverse("accounts:password")).status_code == 200
    refused = client.post("/ask", {"input": "hello"})
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 60
    assert page.post(reverse("accounts:password")).status_code == 429
    assert client.get("/notices").status_code == 200
    assert api(operator).post("/notices/read").status_code < 300
    settings.WRITES_A_MINUTE = 0
    assert client.post("/notices/read").status_code < 300


def test_the_chat_and_mcp_share_that_count(api, browser, advertiser, settings, rf):
    settings.WRITES_A_MINUTE = 1
    client = api(advertiser)
    client.post("/notices/read")
    feed = Feed(browser(advertiser).get(reverse("accounts:password")).wsgi_request)
    assert "too many" in feed.carry_out(Message(action="ask", id="a", text="hello")).refused
    with pytest.raises(rates.TooOften):
        visit_of(rf.post("/mcp", headers={"Authorization": f"Bearer {client.key}"}))


def test_nothing_is_refused_while_valkey_is_away(api, advertiser, settings, tmp_path):
    settings.WRITES_A_MINUTE, settings.REDIS_URL = 1, f"unix://{tmp_path}/none"
    client = api(advertiser)
    assert max(client.post("/notices/read").status_code for _ in range(3)) < 300


def test_one_address_cannot_try_user_name_after_user_name(browser, advertiser, monkeypatch, settings):
    settings.RATES_PREFIX += str(advertiser.id)
    monkeypatch.setattr(member_rates, "WRONG_LOGINS_A_MINUTE", 2)

    def log_in(username, address="127.0.0.1"):
        given = {"username": username, "password": PASSWORD}
        return browser(None).post(reverse("accounts:login"), given, REMOTE_ADDR=address).status_code

    assert [log_in(each) for each in ("advertiser", "advertiser", "a", "b", "c")] == [302, 302, 200, 200, 429]
    assert log_in("advertiser", "127.0.0.2") == 302


def test_the_current_password_cannot_be_guessed_at_speed(api, advertiser):
    client, given = api(advertiser), {"current": "a guess", "password": "another-harbour-43"}
    assert [client.post("/me/password", given).status_code for _ in range(11)] == [400] * 10 + [429]


def test_a_minute_ends(servers, settings, advertiser):
    rates.spend(key := str(advertiser.id), 1)
    assert 0 < rates.client(settings.REDIS_URL).ttl(f"{settings.RATES_PREFIX}:{key}") <= 60


def test_a_member_with_too_many_jobs_starts_no_more_and_leaves_nothing_behind(api, operator, scoped):
    client = api(operator)
    account = client.post("/ads/accounts", {"name": "Camp"}).json()["id"]
    Job.objects.bulk_create(Job(organisation=scoped, started_by=operator) for _ in range(MAX_UNFINISHED))
    imports = f"/ads/accounts/{account}/imports"
    assert client.upload(imports, file("a.csv", b"Day,Cost")).status_code == 429
    assert client.get(imports).json()["count"] == 0
    Job.objects.update(state="succeeded")
    assert client.upload(imports, file("a.csv", b"Day,Cost")).status_code < 300
