from uuid import NAMESPACE_URL, uuid4, uuid5

import pytest

from apps.knowledge.candidates import Candidate, QueryTerm, Retrieval
from apps.knowledge.verdicts import judge
from apps.search.terms import terms_of

ENGLISH, CHINESE = "Lower the bid on 万相台 to pay less for a click.", "降低出价可以降低 CPC。"


def hit(document, score, text=None, **fields):
    named = {"document_id": uuid5(NAMESPACE_URL, document), "document_key": document, "title": document}
    usual = {"heading": "", "question": "", "cosine": 0.7, "recalled_by": ["vector"]}
    return Candidate(
        passage_id=uuid4(), source_id=uuid4(), score=score, text=text or str(score), **named, **usual | fields
    )


def verdicts(query, *hits):
    terms = [QueryTerm(text=text, idf=1, seen=True) for text in set(terms_of(query))]
    judge(list(hits), Retrieval(), query, terms)
    return [each.verdict for each in hits]


def test_spare_citations_go_to_close_passages_of_a_cited_document():
    assert verdicts("质量分", hit("a", 3), hit("a", 2.9), hit("a", 2.4)) == ["cited", "cited", "same_document"]


def test_other_documents_are_cited_before_a_second_passage():
    hits = hit("a", 3), hit("a", 2.9), hit("b", 2.5), hit("c", 2.4)
    assert verdicts("质量分", *hits) == ["cited", "same_document", "cited", "cited"]


def test_one_answer_is_not_cited_twice():
    hits = hit("a", 3, "Yes.", question="Can I?"), hit("a", 2.9, "Yes.", question="May I?")
    assert verdicts("can I", *hits) == ["cited", "same_document"]


@pytest.mark.parametrize(
    ("query", "first", "second", "score", "expected"),
    [
        ("how do I lower my CPC", CHINESE, ENGLISH, 1.8, "other_language"),
        ("CPC怎么降", ENGLISH, CHINESE, 1.8, "other_language"),
        ("how do I lower my CPC", CHINESE, ENGLISH, 1.5, "cited"),
        ("CPC", CHINESE, ENGLISH, 1.8, "cited"),
    ],
)
def test_the_questions_language_wins_when_it_is_about_as_good(query, first, second, score, expected):
    assert verdicts(query, hit("a", 2, first), hit("b", score, second)) == [expected, "cited"]


def test_an_added_answer_is_cited_in_any_language():
    assert verdicts("CPC怎么降", hit("a", 3, ENGLISH, recalled_by=["exact"]), hit("b", 2.9, CHINESE))[0] == "cited"


@pytest.mark.parametrize(("matched", "expected"), [(["开", "发"], "common_words"), (["发票"], "cited")])
def test_a_shared_character_is_not_a_shared_word(matched, expected):
    assert verdicts("怎么开发票", hit("a", 0.8, cosine=0.45, matched=matched)) == [expected]
