import zipfile
from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone
from django_scopes import scopes_disabled

from apps.core.errors import Problem
from apps.jobs.models import Job
from apps.knowledge import pipeline, tasks
from apps.knowledge.models import Passage, Source
from apps.search.models import Collection
from tests.ads.helpers import upload
from tests.jobs.helpers import run_jobs
from tests.knowledge.core.conftest import INVOICES, REFUNDS


def zipped(**members):
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(name.replace("_", "."), data)
    return upload(file.getvalue(), "help.zip")


def test_documents_are_searchable_when_their_job_succeeds(base, source):
    assert base.keys("voucher") == ["refunds"]
    document = base.client.get(f"{source}/documents/invoices").json()
    assert (document["text"], document["state"]) == (INVOICES, "ready")
    assert document["outline"] == [[1, "Invoices"], [2, "Titles"]]
    assert "fifth" in document["abstract"]


def test_only_what_changed_is_indexed_again(base, source):
    assert base.add(source, refunds=REFUNDS, invoices="Sent by post.")["result"]["indexed"] == 1
    assert (base.keys("licence"), base.keys("post")) == ([], ["invoices"])


def test_only_new_words_are_embedded(real_model, base, source):
    assert base.add(source, invoices=INVOICES + "\n\n## Post\n\nThey are sent by post.")["result"]["embedded"] == 1
    assert base.done(base.client.post(f"{source}/rebuild"))["result"] == {"documents": 2, "embedded": 0}


def test_one_bad_document_never_stops_the_rest(base, monkeypatch):
    clean = pipeline.clean
    monkeypatch.setattr(pipeline, "clean", lambda text, how: 1 / 0 if text == "boom" else clean(text, how))
    source = base.source()
    assert base.add(source, empty=" ", broken="boom", nul="vou\0cher")["state"] == "succeeded"
    states = {key: each["state"] for key, each in base.documents(source).items()}
    assert states == {"empty": "failed", "broken": "failed", "nul": "ready"}
    assert base.keys("voucher") == ["nul"]


def test_a_zip_is_replaced_as_a_whole(base):
    source = base.source()
    job = base.done(base.client.upload(f"{source}/files", zipped(a_md=REFUNDS, b_md=INVOICES, c_pdf=b"not a pdf")))
    assert (job["state"], job["result"]["failed"]) == ("succeeded", 1)
    assert base.client.get(f"{source}/documents/help.zip/a.md").json()["state"] == "ready"
    base.done(base.client.upload(f"{source}/files", zipped(a_md=REFUNDS)))
    assert list(base.documents(source)) == ["help.zip/a.md"]


def test_a_file_that_cannot_be_read_fails_visibly_and_keeps_its_earlier_text(base):
    source = base.source()
    base.done(base.client.upload(f"{source}/files", zipped(a_md=REFUNDS)))
    job = base.done(base.client.upload(f"{source}/files", upload(b"PK\x03\x04 cut short", "help.zip")))
    assert job["state"] == "failed"
    assert job["error"]
    assert base.keys("voucher") == ["help.zip/a.md"]


def test_a_sync_fetches_what_changed_and_removes_what_is_gone(base, remote):
    remote.pages = {"refunds": REFUNDS, "bids": "Bids are in yuan."}
    remote.fetched.clear()
    result = remote.sync()["result"]
    assert (remote.fetched, result["changed"], result["unchanged"], result["removed"]) == (["bids"], 1, 1, 1)
    assert (base.keys("licence"), base.keys("yuan")) == ([], ["bids"])


def test_a_listing_that_breaks_off_removes_nothing(base, remote):
    remote.pages, remote.cut = {"bids": "Bids are in yuan.", **remote.pages}, 1
    assert remote.sync()["error"] == "The listing broke off."
    assert (base.keys("licence"), base.keys("yuan")) == (["invoices"], ["bids"])


@pytest.mark.parametrize("fault", [Problem("It answered 500."), KeyError("a secret")])
def test_a_page_that_fails_stays_searchable_and_is_fetched_again(base, remote, fault):
    remote.pages["refunds"] = fault
    job = remote.sync()
    assert (job["state"], base.documents(remote.source)["refunds"]["state"]) == ("succeeded", "failed")
    assert "a secret" not in str(job)
    assert base.keys("voucher") == ["refunds"]
    remote.pages["refunds"] = REFUNDS
    remote.sync()
    assert base.documents(remote.source)["refunds"]["state"] == "ready"


def test_a_scheduled_source_syncs_once_when_due(base, remote):
    assert base.client.patch(remote.source, {"sync_minutes": 1}).status_code == 400
    assert base.client.patch(remote.source, {"sync_minutes": 60}).json()["name"] == "Help"
    with scopes_disabled():
        tasks.sync_what_is_due()
        Source.objects.update(next_sync_at=timezone.now() - timedelta(days=3))
        tasks.sync_what_is_due()
        tasks.sync_what_is_due()
        assert Job.objects.filter(kind="knowledge.sync", state="queued").count() == 1


def test_a_new_pipeline_is_in_force_only_once_its_rebuild_ends(base):
    source = base.source()
    base.add(source, faq="Q: Can I get a refund?\nA: Within seven days.\n\nQ: Who issues invoices?\nA: The platform.")
    started = base.client.put(f"{source}/pipeline", {"mode": "points"})
    assert base.hits("refund")[0]["question"] == ""
    assert base.done(started)["state"] == "succeeded"
    assert base.hits("refund")[0]["question"] == "Can I get a refund?"
    with scopes_disabled():
        assert (Collection.objects.count(), Passage.objects.count()) == (1, 2)


def test_a_failed_rebuild_harms_nothing(base, source, monkeypatch):
    def refuse(*arguments):
        raise Problem("The disk is full.")

    before = base.hits("licence")
    monkeypatch.setattr("apps.knowledge.indexing.BATCH_DOCUMENTS", 1)
    monkeypatch.setattr("apps.knowledge.rebuilding.behind", refuse)
    assert base.done(base.client.post(f"{source}/rebuild"))["state"] == "failed"
    assert base.hits("licence") == before
    with scopes_disabled():
        assert Collection.objects.count() == 1


def test_changes_made_during_a_rebuild_are_in_the_new_index(base, source, monkeypatch):
    from apps.knowledge import documents
    from apps.search import index

    prepare, calls = index.prepare, []

    def interrupted(*arguments, **options):
        if not calls:
            calls.append(
                documents.receive(
                    Source.objects.get(), [documents.Incoming(key="refunds", text="By post.")], ["invoices"]
                )
            )
        return prepare(*arguments, **options)

    monkeypatch.setattr(index, "prepare", interrupted)
    assert base.done(base.client.post(f"{source}/rebuild"))["state"] == "succeeded"
    assert (base.keys("post"), base.keys("voucher licence")) == (["refunds"], [])


def test_a_secret_is_never_shown_and_never_sent_to_a_new_address(base):
    settings = {"transport": "redis", "host": "127.0.0.1", "port": 1, "queue": "q", "password": "hunter2-hunter2"}
    source = base.source("queue", settings=settings)
    with scopes_disabled():
        stored = str(list(Source.objects.values()))
    assert "hunter2" not in stored + base.client.get(source).text + base.client.get("/audit").text
    assert base.client.patch(source, {"settings": {"queue": "other"}}).status_code == 200
    assert "address has changed" in base.client.patch(source, {"settings": {"port": 2}}).text


def test_deleting_a_source_leaves_nothing(base, source):
    waiting = base.client.post(f"{source}/rebuild")
    assert base.client.delete(source).status_code == 204
    assert base.done(waiting)["error"] == "The source has been deleted."
    with scopes_disabled():
        assert (Collection.objects.count(), Passage.objects.count()) == (0, 0)


def test_the_help_articles_install_once(base):
    ids = {base.client.post("/knowledge/help").json()["id"] for _ in range(2)}
    run_jobs()
    (source,) = ids
    documents = base.documents(f"/knowledge/sources/{source}")
    assert len(documents) >= 56
    assert {each["state"] for each in documents.values()} == {"ready"}


def test_a_sync_that_can_read_nothing_fails(base, remote):
    remote.pages = dict.fromkeys(remote.pages, Problem("It answered 500."))
    assert remote.sync()["state"] == "failed"
    assert base.keys("voucher") == ["refunds"]
