from dataclasses import replace
from pathlib import Path

import pytest
from django.utils import translation

from apps.ads.language.unclear import Unclear
from apps.ads.vocabulary import Metric
from apps.advisor.advice import intent
from apps.advisor.advice.answering import question_for
from apps.advisor.advice.cues import in_order, may_ask
from apps.advisor.advice.intent import Discussed
from apps.advisor.advice.subject import Subject, subject_of
from apps.phrases.period import Period
from apps.phrases.spelling import normalise
from tests.ads.language import shop
from tests.ads.language.shop import CATALOG, NAMES, TODAY

LINES = Path(__file__).with_name("phrasings.txt").read_text("utf-8").splitlines()
PHRASINGS = [line.split(" => ") for line in LINES if line and not line.startswith("#")]


def answered(question):
    """The variable that an answer to it leaves."""
    if found := intent.read(question, CATALOG, TODAY):
        subject = subject_of(found)
        period, entity = subject.period or found.asked.last_days(), subject.entity
        rows = [{entity.dimension: entity.id}] if entity else []
        return Discussed.model_validate(Discussed.after(found.kind, subject.metric, period, rows, entity and entity.id))
    earlier = shop.after(shop.asked(question)[-1]).earlier
    return Discussed(query=earlier.query, keys=earlier.keys)


def reading(conversation):
    *before, question = conversation.split(" >> ")
    earlier = answered(before[0]) if before else None
    is_looked_at = may_ask(in_order(normalise(question))) or (earlier and earlier.kind)
    if not (is_looked_at and (found := intent.read(question, CATALOG, TODAY, earlier))):
        return "-"
    try:
        subject = subject_of(found)
    except Unclear:
        return "asks"
    words = [found.kind, subject.metric, subject.entity and subject.entity.name]
    if found.kind == "diagnosis" or found.asked.has("period"):
        words += [each and f"{each.start}~{each.end}" for each in (subject.period, subject.against)]
    if found.kind == "diagnosis":
        words.append({True: "up", False: "down"}.get(subject.rose))
    return " ".join(filter(None, words)).replace("2026-", "")


@pytest.mark.parametrize(("conversation", "expected"), PHRASINGS)
def test_phrasing(conversation, expected):
    assert reading(conversation) == expected


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize("metric", [Metric.IMPRESSIONS, Metric.CLICKS, Metric.SPEND])
def test_a_question_about_delivery_is_restated_with_what_is_lacking(language, metric):
    with translation.override(language):
        question = question_for("delivery", Subject(metric), CATALOG)
    assert reading(question) == f"delivery {metric}"


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize("metric", Metric)
def test_the_questions_on_buttons_read_as_what_they_were_made_from(language, metric):
    period = Period(start="2026-09-01", end="2026-09-05")
    for entity in (None, *NAMES.entities[2::4]):
        plain = Subject(metric, entity)
        dated = replace(plain, period=period, against=period.year_before())
        for kind, subject in (("advice", plain), ("diagnosis", plain), ("diagnosis", dated)):
            with translation.override(language):
                question = question_for(kind, subject, CATALOG)
            found = intent.read(question, CATALOG, TODAY)
            assert found, question
            assert (found.kind, subject_of(found)) == (kind, subject), question
