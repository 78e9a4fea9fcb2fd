import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.knowledge.actions.documents import add_documents
from apps.knowledge.actions.sources import create_source
from apps.knowledge.connectors import CONNECTORS
from apps.knowledge.documents import Incoming, save
from apps.knowledge.models import Document, Source
from apps.knowledge.sync import settings_of
from tests.jobs.helpers import run_jobs
from tests.knowledge.pages.conftest import texts
from tests.knowledge.pages.samples import REFUNDS, passages, uploaded, written

# No job is run for it, so nothing connects.
YUQUE = {"name": "Wiki", "setting_url": "http://127.0.0.1/team/book", "setting_token": "t0p-secret"}
PIPELINE = {"rules": ["spaces"], "mode": "chunks", "size": 256, "overlap": 0}


def test_an_empty_page_offers_the_help_articles_and_one_click_starts_indexing_them(console, inside):
    assert console.get("sources").select_one(".empty form")["action"] == reverse("knowledge:install_help")
    page = console.post("install_help")
    assert page.select("#work progress")
    with inside():
        assert Document.objects.filter(source__role="help").count() > 20


@pytest.mark.parametrize("kind", CONNECTORS)
def test_each_kind_is_offered_with_its_own_fields(console, kind):
    assert console.get("new_source").select(f"a[href='?kind={kind}']")
    names = {field["name"] for field in console.get("new_source", kind=kind).select("main [name]")}
    assert names >= {"name", "staff_only", *(f"setting_{name}" for name in CONNECTORS[kind].form.base_fields)}
    assert ("sync_minutes" in names) == bool(CONNECTORS[kind].listing)


def test_a_secret_is_never_shown_and_is_kept_when_left_blank(console, inside):
    page = console.post("new_source", query={"kind": "yuque"}, **YUQUE, sync_minutes=60, staff_only="on")
    with inside():
        source = Source.objects.get()
    assert (source.sync_minutes, source.staff_only) == (60, True)
    assert "t0p-secret" not in f"{page}{console.get('source_settings', source.id)}"
    console.post("source_settings", source.id, **YUQUE | {"name": "Renamed", "setting_token": ""})
    with inside():
        source.refresh_from_db()
    assert (source.name, source.sync_minutes, settings_of(source)["token"]) == ("Renamed", None, "t0p-secret")


def test_a_refused_setting_is_shown_at_its_field_and_changes_nothing(console, inside):
    console.post("new_source", query={"kind": "yuque"}, **YUQUE)
    with inside():
        source = Source.objects.get()
    moved = {"name": "Moved", "setting_url": "http://127.0.0.1:81/team/book", "setting_token": ""}
    page = console.post("source_settings", source.id, **moved)
    assert texts(page, "#id_setting_token_error") == ["Enter it again, since the address has changed."]
    assert texts(page, "h1") == ["Wiki"]
    assert page.select_one("[name=setting_url]")["value"] == moved["setting_url"]


def test_a_schedule_set_through_the_api_is_among_the_choices(console, inside, operator):
    with inside():
        source = create_source(operator, "Site", "web", {"url": "http://127.0.0.1/"}, sync_minutes=7)
    assert texts(console.get("source_settings", source.id), "option[selected]") == ["Every 7 minutes"]


def test_only_a_source_that_fetches_offers_to_sync_and_it_keeps_its_documents(console, inside, operator):
    with inside():
        site, ours = create_source(operator, "Site", "web", {"url": "http://127.0.0.1/"}), written(operator)
        save(site, [Incoming(key="page", text="Words.")])
        theirs = site.documents.get()

    def offered(document):
        pages = console.get("source", document.source_id), console.get("document", document.id)
        return {text for page in pages for text in texts(page, "button")} & {"Sync now", "Fetch again", "Delete"}

    assert (offered(theirs), offered(ours)) == ({"Sync now", "Fetch again"}, {"Delete"})


def test_uploads_are_live_until_read_and_a_failure_shows_its_cause(console, inside, operator):
    with inside():
        source = create_source(operator, "Files", "upload")
    for name, content in [("refunds.md", REFUNDS.encode()), ("broken.pdf", b"%PDF-1.7 and no more")]:
        sent = console.client.post(
            reverse("knowledge:upload", args=[source.id]), {"file": SimpleUploadedFile(name, content)}
        )
        assert sent.status_code == 204
    page = console.get("source", source.id)
    assert len(page.select("#work progress")) == 2
    assert page.select("#list[data-live]")
    run_jobs()
    page = console.get("source", source.id, state="failed")
    with inside():
        broken = source.documents.get(key="broken.pdf")
    assert texts(page, "#list .cause") == [broken.error]
    assert texts(page, "#list td a") == [broken.title]
    assert not page.select("[data-live], progress")
    assert "1 failed" in texts(console.get("sources"), "#list .badge")


def test_the_uploaded_file_downloads_and_is_never_a_page(console, inside, operator):
    with inside():
        document = uploaded(operator, "page.html", "<p>Refunds take a week.</p>")
    response = console.client.get(reverse("knowledge:download", args=[document.id]))
    assert response.getvalue() == b"<p>Refunds take a week.</p>"
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"] == 'attachment; filename="page.html"'


def test_documents_go_offline_in_bulk_and_keep_their_tags(console, inside, operator):
    with inside():
        document = written(operator)
    console.post("change_document", document.id, tags="Billing，退款, ")
    console.post("source", document.source_id, bulk="offline", ids=[document.id])
    page = console.get("source", document.source_id, state="offline")
    assert texts(page, "#list .badge") == ["billing", "退款", "Offline"]
    assert not console.get("source", document.source_id, state="ready").select("#list tbody tr")


def test_a_source_s_page_costs_the_same_queries_however_many_documents(
    console, inside, operator, django_assert_max_num_queries
):
    with inside():
        source = create_source(operator, "Files", "upload")
        add_documents(operator, source, [Incoming(key=f"{n}", text=f"Rule {n}.") for n in range(40)])
    run_jobs()
    with django_assert_max_num_queries(20):
        assert texts(console.get("source", source.id), "#list td.number") == ["1"] * 40


def test_the_preview_follows_the_form_and_stores_nothing(console, inside, operator):
    with inside():
        document = written(operator)
    assert len(console.get("pipeline", document.source_id).select("#preview article")) == 2
    pasted = "Q: Why?\nA: Write to help@example.com today."
    page = console.post("preview", document.source_id, **PIPELINE | {"mode": "points", "rules": "emails"}, text=pasted)
    assert texts(page, "article h3") == ["Why?"]
    assert "example.com" not in page.text
    with inside():
        assert Source.objects.get().pipeline["mode"] == "chunks"


@pytest.mark.parametrize("name", ["preview", "pipeline"])
def test_an_overlap_too_large_is_explained(console, inside, operator, name):
    with inside():
        source = written(operator).source
    page = console.post(name, source.id, **PIPELINE | {"overlap": 200})
    assert "Overlap: The overlap can be at most half the size." in texts(page, ".alert")


def test_saving_the_pipeline_rebuilds_the_passages(console, inside, operator):
    with inside():
        document = written(operator)
    console.post("pipeline", document.source_id, **PIPELINE | {"mode": "points"})
    run_jobs()
    with inside():
        assert [passage.question for passage in passages(document)] == ["Refunds Timing", "Refunds Fees"]


def test_rich_text_is_stored_as_markdown(console, inside, operator):
    with inside():
        source = create_source(operator, "Notes", "written")
    html = "<h2>Fees</h2><p><b>None</b>&nbsp;for <a href='https://example.com/a'>cards</a></p><script>x()</script>"
    page = console.post("write", source.id, title="<i>Fees</i>", html=html, tags="fees")
    with inside():
        assert source.documents.get().text == "## Fees\n\n**None** for [cards](https://example.com/a)"
    assert texts(page, "h1") == ["<i>Fees</i>"]


def test_the_editor_s_tabs_and_errors_keep_what_was_typed(console, inside, operator):
    with inside():
        document = written(operator)
    html = "<p onclick='x()'><b>New</b></p>"
    page = console.post("edit_document", document.id, title="", html=html, tab="markdown")
    assert (texts(page, "textarea"), texts(page, ".errorlist")) == (["**New**"], [])
    page = console.post("edit_document", document.id, title="", html=html)
    assert page.select_one("#editor").decode_contents().strip() == "<p><strong>New</strong></p>"
    assert page.select("#id_title_error")
    with inside():
        assert Document.objects.get().text == document.text


def test_a_scenario_is_saved_made_default_and_rebuilt(console, inside, operator):
    with inside():
        source = written(operator).source
    values = {"name": "Billing", "sources": [source.id], "keyword_weight": 1, "threshold": 0.5, "citations": 2}
    refused = console.post("new_scenario", **values | {"threshold": "nan"})
    assert {each["id"] for each in refused.select(".errorlist")} == {"id_recall_error", "id_threshold_error"}
    console.post("new_scenario", **values, recall=["keyword"])
    with inside():
        scenario = source.scenarios.get(name="Billing")
    assert scenario.retrieval == {"recall": ["keyword"], "keyword_weight": 1, "threshold": 0.5, "citations": 2}
    console.post("make_default", scenario.id)
    assert texts(console.get("scenarios"), "td:has(.badge) a") == ["Billing"]
    assert console.post("rebuild_scenario", scenario.id).select("#work progress")
