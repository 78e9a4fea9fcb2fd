"""Getting a model, from a mirror on loopback or from a folder, and what happens until it is there."""

import hashlib
import threading
from types import SimpleNamespace

import pytest
from django_scopes import scopes_disabled

from apps.jobs.models import Job
from apps.jobs.run import Stopped
from apps.search import index, tasks
from apps.search.models import Entry
from apps.search.weights import downloads
from apps.search.weights.downloads import Download
from tests.instance import eventually
from tests.jobs.helpers import run_jobs
from tests.loopback import Reply

NAME = "shop/tiny"


@pytest.fixture
def mirror(serve, folder, cache, monkeypatch):
    """It holds the weights back while `open` is clear, and refuses everything while `down`."""
    server = serve()
    server.open, server.down = threading.Event(), False
    server.open.set()

    def answer(asked):
        file, commit = folder / asked.path.partition("/resolve/")[2].partition("/")[2], {"X-Repo-Commit": "a" * 40}
        if server.down:
            return Reply(status=403)
        if not asked.path.startswith(f"/{NAME}/"):
            return Reply(status=404, headers={"X-Error-Code": "RepoNotFound"})
        if not file.is_file():
            return Reply(status=404, headers={"X-Error-Code": "EntryNotFound", **commit})
        if asked.method == "GET" and file.suffix == ".safetensors":
            server.open.wait(60)
        return Reply(data := file.read_bytes(), headers={"ETag": hashlib.sha256(data).hexdigest(), **commit})

    server.otherwise = answer
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("HF_HOME", str(cache.parent / "hub"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    yield server
    server.open.set()


def upkeep():
    with scopes_disabled():
        tasks.keep_up()


def finished(name, cache):
    download = Download(name, cache)
    eventually(lambda: not download.running())
    return download


def test_search_is_by_keyword_until_a_later_try_gets_the_model(
    mirror, cache, settings, shelf, browser, operator, monkeypatch, capfd
):
    settings.EMBEDDING_MODEL, mirror.down = NAME, True
    made = shelf({"a": "raise the budget", "b": "the cat"})
    assert finished(NAME, cache).state().failures == 1
    assert "Set HF_ENDPOINT to a mirror" in capfd.readouterr().out
    assert (made.groups("budget"), made.search("budget").keyword_only) == (["a"], True)
    page = browser(operator).get("/search/model/").text
    assert ("could not be downloaded" in page, "403" in page, mirror.url in page) == (True, True, False)
    upkeep()
    assert not Download(NAME, cache).running()

    mirror.down = False
    monkeypatch.setattr(downloads, "FIRST_DELAY", 0)
    upkeep()
    assert finished(NAME, cache).ready
    assert "Downloading the embedding model" in capfd.readouterr().out
    assert made.search("budget").keyword_only
    assert "keyword only: 2." in browser(operator).get("/search/model/status/").text
    upkeep()
    upkeep()
    run_jobs()
    assert Job.objects.get().result == {"items": 2}
    found = made.search("raise the budget")
    assert (found.keyword_only, found.hits[0].cosine) == (False, pytest.approx(1, abs=2e-3))
    assert not Entry.objects.exclude(text="").exists()
    assert not browser(operator).get("/search/model/status/").text.strip()
    assert not list(cache.glob("*.partial"))


def test_a_job_waits_for_a_download_unless_it_is_cancelled_or_the_download_stalls(
    mirror, cache, settings, shelf, scoped, api, operator, monkeypatch
):
    settings.EMBEDDING_MODEL, job = NAME, Job(organisation=scoped)
    mirror.open.clear()

    def cancelled(_fraction, note):
        assert "Waiting for the embedding model" in note
        raise Stopped

    with pytest.raises(Stopped):
        index.wait_for_model(SimpleNamespace(job=job, progress=cancelled))
    assert api(operator).get("/search/model").json()["state"] == "downloading"
    with monkeypatch.context() as patch:
        patch.setattr(downloads, "STALLED_SECONDS", 0)
        index.wait_for_model(SimpleNamespace(job=job, progress=cancelled))
    index.wait_for_model(SimpleNamespace(job=job, progress=lambda *_: mirror.open.set()))
    assert shelf().put({"a": "cat"}).embedded == 1


def test_a_model_that_cannot_be_had_never_replaces_the_one_in_use(mirror, api, operator, shelf):
    old = shelf()
    api(operator).put("/search/model", {"kind": "hub", "name": "shop/misspelt"})
    run_jobs()
    assert "no open model of that name" in Job.objects.get().error
    assert index.is_current(old.collection)
    api(operator).put("/search/model", {"kind": "hub", "name": NAME})
    run_jobs()
    assert not index.is_current(old.collection)
    upkeep()
    assert api(operator).get("/search/model").json()["name"] == NAME


def test_a_folder_given_as_the_new_default_takes_over_once_it_is_converted(folder, cache, settings, shelf):
    old = shelf({"a": "cat"})
    settings.EMBEDDING_MODEL = str(folder)
    upkeep()
    assert index.is_current(old.collection)
    finished(str(folder), cache)
    upkeep()
    assert not index.is_current(old.collection)
    assert shelf().put({"a": "cat"}).embedded == 1
