from typing import get_args

import pytest
from django.urls import reverse

from apps.knowledge.actions.documents import change_document, delete_document, write_document
from apps.knowledge.actions.sources import rebuild_source, set_pipeline
from apps.knowledge.candidates import Recall, Verdict
from apps.knowledge.forms.retrieval import RECALL
from apps.knowledge.models import Scenario
from apps.knowledge.pipeline import Pipeline
from apps.knowledge.views.ranking import VERDICTS
from tests.jobs.helpers import run_jobs
from tests.knowledge.pages.conftest import texts
from tests.knowledge.pages.samples import QUESTION, passages, searched, written
from tests.traces.samples import record

WRONG = "A refund reaches your card within ninety days."
RIGHT = "A refund reaches your card within seven days."


@pytest.fixture
def document(inside, operator):
    with inside():
        return written(operator)


@pytest.fixture
def timing(inside, document):
    with inside():
        return passages(document)[0]


@pytest.fixture
def trace(inside, document, advertiser):
    with inside():
        return searched(advertiser)


def test_every_verdict_and_way_of_recall_has_words():
    assert (set(VERDICTS), set(RECALL)) == (set(get_args(Verdict)), set(get_args(Recall)))


def test_the_playground_shows_the_terms_and_the_figures_of_the_api(console, document, api, operator):
    found = api(operator).post("/knowledge/search", {"query": f"{QUESTION} zebra"}).json()
    page = console.get("search", query=f"{QUESTION} zebra")
    assert texts(page, ".score strong") == [f"{hit['score']:.3f}" for hit in found["hits"]] != []
    assert [chip.split()[:2] for chip in texts(page, ".chip")] == [
        [t["text"], f"{t['idf']:.2f}"] for t in found["terms"]
    ]
    assert "zebra" in texts(page, ".chip.absent")[0]


def test_trial_settings_change_the_verdict_and_not_the_scenario(console, document, inside):
    trial = {"sources": document.source_id, "recall": "keyword", "keyword_weight": 1.5, "threshold": 4, "citations": 1}
    assert texts(console.get("search", query=QUESTION, **trial), ".score .badge")[0] == "Cited"
    page = console.get("search", query=QUESTION, trial="on", **trial)
    assert texts(page, ".score > p")[0] == "It scores less than the threshold of 4."
    with inside():
        assert Scenario.objects.get().retrieval == {}


@pytest.mark.parametrize("bad", [{"scenario": "x"}, {"trial": "on", "sources": "x"}, {"query": "x" * 1001}])
def test_a_bad_address_is_explained(console, document, bad):
    page = console.get("search", **{"query": QUESTION} | bad)
    assert page.select(".errorlist")
    assert not page.select(".candidate")


def test_an_advertiser_s_search_and_trace_leave_out_staff_only_sources(console, inside, operator, advertiser):
    with inside():
        written(operator, staff_only=True)
        theirs, ours = searched(advertiser), searched(operator)
    assert console.get("search", query=QUESTION).select(".candidate")
    assert not console.get("search", query=QUESTION, as_advertiser="on").select(".candidate")
    assert texts(console.get("trace", ours.id), ".now .prose") == [WRONG]
    assert texts(console.get("trace", theirs.id), ".now .prose") == []


def test_a_trace_is_found_by_its_id_unless_it_is_another_organisation_s(console, trace, stranger):
    assert texts(console.get("search", trace=f" {trace.id} "), ".candidate.cited .prose") == [WRONG]
    assert reverse("knowledge:trace", args=[trace.id]) in console.client.get(trace.get_absolute_url()).text
    for unknown in ("nonsense", record(stranger).id):
        assert "No trace has this ID" in texts(console.get("search", trace=unknown), ".errorlist")[0]


def test_a_correction_changes_what_a_trace_finds_now_and_not_what_it_recorded(console, trace, timing):
    console.post("correct", timing.id, text=RIGHT)
    page = console.get("trace", trace.id)
    assert texts(page, ".now .prose") == [RIGHT]
    assert texts(page, ".candidate.cited .prose p") == [WRONG, RIGHT]


def test_a_passage_goes_offline_and_comes_back(console, trace, timing):
    console.post("take_offline", timing.id)
    page = console.get("trace", trace.id)
    assert WRONG not in texts(page, ".now .prose")
    assert "Restore" in texts(page, ".candidate.cited button")
    console.post("restore", timing.id)
    assert texts(console.get("trace", trace.id), ".now .prose") == [WRONG]
    assert not console.get("corrections").select("#list tbody tr")


def test_a_passage_comes_back_after_its_document_was_cut_differently(console, inside, operator):
    with inside():
        document = written(operator, " ".join(f"Rule number {n} holds." for n in range(12)))
        console.post("take_offline", passages(document)[0].id)
        set_pipeline(operator, document.source, Pipeline(size=60))
        run_jobs()
        first, _second, *_others = passages(document)
        assert first.offline
        console.post("restore", first.id)
        assert not passages(document)[0].offline


def test_an_added_answer_comes_first(console, trace):
    assert console.get("add_answer", question=QUESTION).select_one("[name=question]")["value"] == QUESTION
    console.post("add_answer", question=QUESTION, answer="Seven days.")
    assert texts(console.get("trace", trace.id), ".now .prose")[0] == "Seven days."


def test_a_refused_fix_keeps_what_was_typed(console):
    page = console.post("add_answer", question="???", answer="Seven days.")
    assert (texts(page, ".alert"), texts(page, "textarea")) == (
        ["Give both a question and its answer."],
        ["Seven days."],
    )


def test_a_trace_s_passage_can_still_be_fixed_after_a_rebuild(console, inside, operator, trace, document, timing):
    with inside():
        rebuild_source(operator, document.source)
        run_jobs()
        new = passages(document)[0]
    button = console.get("trace", trace.id).select_one(".candidate.cited [hx-get]")
    assert button["hx-get"] == reverse("knowledge:correct", args=[new.id])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (delete_document, "been deleted"),
        (lambda by, document: change_document(by, document, [], True), "been taken offline"),
        (lambda by, document: write_document(by, document.source, document.key, "New", "Other words."), "changed"),
    ],
)
def test_a_trace_says_what_became_of_a_passage(console, inside, operator, trace, document, change, said):
    with inside():
        change(operator, document)
    page = console.get("trace", trace.id)
    assert texts(page, ".candidate.cited .prose") == [WRONG]
    assert f"Its document has since {said}" in texts(page, ".candidate.cited footer")[0]


def test_a_trace_without_a_search_says_so_and_offers_to_add_an_answer(console, document, advertiser):
    page = console.get("trace", record(advertiser, QUESTION).id)
    assert texts(page, ".empty h2") == ["This turn did not search the knowledge base"]
    assert texts(page, ".now .prose") == [WRONG]
    assert "Add an answer" in texts(page, ".now button")


def test_corrections_show_their_change_then_lapse_and_are_undone(console, inside, operator, document, timing):
    console.post("correct", timing.id, text=RIGHT)
    page = console.get("corrections")
    assert (texts(page, "del"), texts(page, "ins")) == ([WRONG], [RIGHT])
    assert texts(console.get("document", document.id, only="corrected"), "#list .prose") == [RIGHT, WRONG]
    with inside():
        write_document(operator, document.source, document.key, "Refunds", "Other words.")
        correction = document.corrections.get()
    assert texts(console.get("corrections", state="lapsed"), "#list .badge") == ["Lapsed"]
    console.post("undo", correction.id)
    assert not console.get("corrections").select("#list tbody tr")
