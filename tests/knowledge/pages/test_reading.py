import pytest
from django.urls import reverse

from apps.knowledge.actions.documents import change_document, correct
from apps.knowledge.pipeline import Pipeline
from tests.knowledge.pages.conftest import Console, texts
from tests.knowledge.pages.samples import passages, written


@pytest.fixture
def reader(browser, advertiser):
    return Console(browser(advertiser))


def test_a_reader_gets_the_corrections_and_nothing_offline(reader, inside, operator):
    with inside():
        document = written(operator)
        timing, fees = passages(document)
        correct(operator, timing, "A refund takes a week.", "", offline=False)
        correct(operator, fees, fees.text, "", offline=True)
    page = reader.get("read", document.id)
    assert texts(page, ".reading > :is(h3, section)") == ["Timing", "A refund takes a week."]
    assert "ninety" not in str(page)


def test_the_cited_passage_is_marked_deep_in_a_long_document(reader, inside, operator):
    with inside():
        document = written(operator, "\n\n".join(f"## Rule {n}\n\nThe limit is {n}." for n in range(230)))
        cited = passages(document)[200]
    page = reader.get("read", document.id, passage=cited.id)
    assert texts(page, f".cited#p-{cited.id}") == ["The limit is 200."]
    assert texts(page, ".pager span") == ["3 / 3"]


@pytest.mark.parametrize("passage", ["0" * 32, "nonsense"])
def test_a_citation_of_a_passage_that_has_gone_opens_the_document_and_says_so(reader, inside, operator, passage):
    with inside():
        document = written(operator)
    page = reader.get("read", document.id, passage=passage, page="x")
    assert "no longer here" in texts(page, ".alert")[0]
    assert len(page.select(".reading section")) == 2


def test_overlapping_chunks_read_as_one_text(reader, inside, operator):
    said = [f"Rule number {n} holds." for n in range(20)]
    with inside():
        document = written(operator, " ".join(said), pipeline=Pipeline(size=60, overlap=25))
        assert sum(passage.text.count("holds") for passage in passages(document)) > 20
    assert " ".join(texts(reader.get("read", document.id), ".reading section")) == " ".join(said)


def test_a_document_s_markup_stays_text(reader, inside, operator):
    with inside():
        text = "## <b>H</b>\n\n<script>x()</script> [a](javascript:x()) ![p](https://example.com/p.png)"
        document = written(operator, text, "<u>T</u>", pipeline=Pipeline(clean=[]))
    page = reader.get("read", document.id)
    assert "<script>x()</script>" in page.select_one(".reading").text
    assert not page.select(".reading :is(script, img, b, u, a[href])")


def test_staff_only_and_offline_documents_do_not_open(browser, inside, operator, annotator, advertiser):
    with inside():
        secret, offline = written(operator, staff_only=True), change_document(operator, written(operator), [], True)

    def status(member, document):
        return browser(member).get(reverse("knowledge:read", args=[document.id])).status_code

    assert [status(member, secret) for member in (operator, annotator, advertiser)] == [200, 200, 404]
    assert status(advertiser, offline) == 404
