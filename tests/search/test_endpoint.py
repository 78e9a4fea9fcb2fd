"""Choosing an OpenAI-compatible endpoint, and living with one that fails."""

import json

import pytest

from apps.accounts.models import AuditEntry
from apps.core.errors import Problem
from apps.jobs.models import Job
from apps.search import index
from apps.search.embedding import remote as remote_module
from apps.search.likeness import similarities
from apps.search.models import Embedder
from apps.search.signals import model_changed
from tests.jobs.helpers import run_jobs
from tests.loopback import Reply

KEY = "sk-very-secret"


@pytest.fixture
def changes():
    heard = []

    def hear(organisation, member, **_):
        heard.append((organisation, member))

    model_changed.connect(hear)
    yield heard
    model_changed.disconnect(hear)


def test_an_operator_switches_to_an_endpoint_and_back(api, browser, operator, endpoint, shelf, changes):
    old, call = shelf(), api(operator)
    choice = {"kind": "endpoint", "name": "words", "url": f"{endpoint.base}/embeddings/", "key": KEY}
    assert call.put("/search/model", choice).status_code == 202
    assert index.is_current(old.collection)
    run_jobs()
    assert (changes, index.is_current(old.collection)) == ([(operator.organisation, operator)], False)
    shown = call.get("/search/model").json()
    assert (shown["url"], shown["has_key"], shown["keyword_only"]) == (endpoint.base, True, False)
    assert shelf({"a": "budget"}).search("budget").hits[0].cosine == pytest.approx(1, abs=1e-3)
    assert {asked.headers["Authorization"] for asked in endpoint.asked} == {f"Bearer {KEY}"}
    assert json.loads(endpoint.asked[-1].body)["model"] == "words"
    stored = [list(model.objects.values()) for model in (Embedder, Job, AuditEntry)]
    assert KEY not in f"{shown}{stored}{browser(operator).get('/search/model/').text}"

    assert browser(operator).post("/search/model/", {"kind": "default"}).status_code == 302
    run_jobs()
    assert index.is_current(old.collection)


def test_a_saved_key_goes_to_no_other_address(api, operator, endpoint, serve):
    other = serve()
    other.routes = endpoint.routes
    for url, key in ((endpoint.base, KEY), (endpoint.base, ""), (f"{other.url}/v1", "")):
        api(operator).put("/search/model", {"kind": "endpoint", "name": "words", "url": url, "key": key})
    assert [asked.headers["Authorization"] for asked in (*endpoint.asked, *other.asked)] == [f"Bearer {KEY}"] * 2 + [
        None
    ]


@pytest.mark.parametrize(
    ("reply", "says"),
    [
        (Reply(f"bad key {KEY}", 401), "refused the key"),
        (Reply(status=404), "status 404"),
        (Reply("<html>"), "one vector for each text"),
        (Reply({"data": []}), "one vector for each text"),
        (Reply({"data": [{"embedding": [0, 0]}]}), "one vector for each text"),
        (Reply('{"data": [{"embedding": [NaN]}]}'), "one vector for each text"),
        (Reply({"data": [{"embedding": [1] * 4096}]}), "at most 4000"),
    ],
)
def test_an_endpoint_that_does_not_work_is_refused_on_the_form(browser, operator, scoped, endpoint, reply, says):
    endpoint.routes["/v1/embeddings"] = reply
    form = {"kind": "endpoint", "name": "words", "url": endpoint.base, "key": KEY}
    page = browser(operator).post("/search/model/", form).text
    assert (says in page, endpoint.base in page, KEY in page, Job.objects.exists()) == (True, True, False, False)


def test_bad_choices_are_refused(api, operator, scoped, serve, folder):
    private = serve(allowed=False)
    choices = [{"kind": "hub", "name": name} for name in (str(folder), "../tiny", "./tiny", "a/b/c", "none", "")]
    urls = ("", "ftp://127.0.0.1", "http://[", f"{private.url}?key=1", private.url.replace("//", "//a:b@"), private.url)
    choices += [{"kind": "endpoint", "name": "words", "url": url} for url in urls]
    assert {api(operator).put("/search/model", choice).status_code for choice in choices} == {400}
    assert (private.asked, Job.objects.exists()) == ([], False)


def test_indexing_outlasts_a_rate_limit_and_search_outlasts_an_outage(remote, shelf, monkeypatch):
    monkeypatch.setattr(remote_module, "PAUSES", (0, 0))
    working, refusals = remote.routes["/v1/embeddings"], [Reply(status=429), Reply(status=503)]
    remote.routes["/v1/embeddings"] = lambda asked: refusals.pop() if refusals else working(asked)
    made = shelf({f"g{n}": f"w{n}" for n in range(25)})
    assert made.search("w24").hits[0].cosine == pytest.approx(1, abs=1e-3)

    remote.routes["/v1/embeddings"] = Reply(status=503)
    assert (made.groups("w7"), made.search("w7").keyword_only) == (["g7"], True)
    assert similarities(made.collection.embedder, "w7", ("w7",)) is None
    with pytest.raises(Problem, match="status 503"):
        made.put({"new": "text"})
