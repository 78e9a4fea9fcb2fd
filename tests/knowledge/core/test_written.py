import json

import pytest
from django.urls import reverse

from apps.knowledge import written
from apps.knowledge.grounding import Grounds
from apps.knowledge.models import Document, Passage, WrittenPoint
from tests.jobs.helpers import run_jobs
from tests.knowledge.core.conftest import REFUNDS

QUOTE = "Unused balance is refunded within seven working days."
POINT = {"question": "How soon do I get my money back?", "answer": QUOTE, "quote": QUOTE}
INVOICE = "Invoices are issued on the fifth of each month."


def answer(*points):
    return f"Here they are:\n```json\n{json.dumps(points)}\n```"


@pytest.fixture
def refunds(base):
    source = base.source()
    base.add(source, refunds=REFUNDS)
    return source


def write(base, source):
    return base.done(base.client.post(f"{source}/points"))


def passages(base, source, key="refunds"):
    return base.client.get(f"/knowledge/documents/{base.documents(source)[key]['id']}/passages").json()["items"]


def points(base, source, key="refunds"):
    return [each for each in passages(base, source, key) if each["written_from"]]


@pytest.mark.parametrize(
    ("answer", "quote", "holds"),
    [
        ("余额在17个工作日内退回。", "余额在 17 个工作日内退回", True),
        ("退款手续费为0.5%。", "手续费为0.5%", True),
        ("余额在7个工作日内退回。", "7个工作日内退回", False),
        ("余额在三个工作日内退回。", "余额在17个工作日内退回", False),
        ("手续费为17%。", "手续费为0.5%", False),
        ("手续费为5%。", "手续费为5%", False),
        ("余额在17个工作日内退回，手续费见 www.a.example", "余额在17个工作日内退回", False),
        ("请联系客服申请加急处理。", "余额在17个工作日内退回", False),
        ("余额退回。", "退回", False),
    ],
)
def test_a_point_needs_its_quotation_figures_and_words_in_the_passage(answer, quote, holds):
    passage = Passage(document=Document(title="退款"), text="余额在**17个工作日**内退回，手续费为0.5%。")
    assert bool(Grounds([passage]).of(WrittenPoint(question="多久退款？", answer=answer, quote=quote))) is holds


def test_points_are_written_when_asked_for_and_are_marked_wherever_they_show(base, llm, refunds, browser, operator):
    assert llm.requests == []
    invented = {**POINT, "question": "How long?", "answer": QUOTE.replace("seven", "nine")}
    llm.play(answer(POINT, invented, {"question": 3}, "words"))
    assert write(base, refunds)["result"] == {"written": 1, "dropped": 3, "calls": 1, "left": 0}
    chunk, point = passages(base, refunds)
    assert (point["question"], point["written_from"]) == (POINT["question"], chunk["id"])
    assert write(base, refunds)["result"]["calls"] == 0

    cited = base.client.post("/ask", {"input": POINT["question"]}).json()
    assert "(model-written)" in json.dumps(cited["additionalOutput"]["card"])
    page = browser(operator).get(cited["output"]["citations"][0]["url"])
    assert [(part.text, part.cited) for part in page.context["parts"]] == [(chunk["text"], True)]
    assert "What it rests on" in browser(operator).get(reverse("knowledge:document", args=[chunk["document_id"]])).text


def test_a_point_outlives_a_rebuild_and_lapses_with_its_words(base, llm, refunds):
    llm.play(answer(POINT))
    write(base, refunds)
    base.done(base.client.post(f"{refunds}/rebuild"))
    chunk, point = passages(base, refunds)
    base.client.patch(f"/knowledge/passages/{point['id']}", {"offline": True})
    assert [(each["text"], each["offline"]) for each in passages(base, refunds)] == [
        (chunk["text"], False),
        (QUOTE, True),
    ]
    base.client.patch(f"/knowledge/passages/{chunk['id']}", {"text": chunk["text"].replace("seven", "ten")})
    assert points(base, refunds) == []
    base.client.patch(f"/knowledge/passages/{chunk['id']}", {"text": chunk["text"]})
    assert len(points(base, refunds)) == 1
    base.done(base.client.delete(f"{refunds}/points"))
    assert passages(base, refunds) == [chunk]
    assert (base.client.get("/knowledge/corrections").json()["count"], len(llm.requests)) == (0, 1)


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ((), "the model is down"),
        (("I like turtles.",), "I like turtles."),
        ((answer({**POINT, "quote": INVOICE}),), "bear out"),
    ],
)
def test_a_failing_model_changes_nothing_and_says_why(base, llm, refunds, script, why):
    before = passages(base, refunds)
    llm.play(*script)
    job = write(base, refunds)
    assert (job["state"], passages(base, refunds)) == ("failed", before)
    assert why in job["error"]


def test_what_came_before_a_failure_is_kept_and_a_retry_goes_on_from_there(base, llm, refunds, monkeypatch):
    monkeypatch.setattr(written, "BATCH_WIDTH", 1)
    base.add(refunds, refunds=f"{REFUNDS}\n\n## Invoices\n\n{INVOICE}")
    llm.play(json.dumps([POINT, POINT])[:-20])
    job = write(base, refunds)
    assert (job["state"], len(points(base, refunds))) == ("failed", 1)
    llm.play(answer({"question": "When is my invoice ready?", "answer": INVOICE, "quote": INVOICE}))
    assert write(base, refunds)["result"]["calls"] == 1
    assert len(points(base, refunds)) == 2


def test_a_pipeline_can_ask_for_points_and_needs_no_model(base, scripted, refunds, browser, operator):
    assert base.client.post(f"{refunds}/points").status_code == 409
    page = browser(operator).get(reverse("knowledge:source", args=[refunds.rpartition("/")[2]]))
    assert "Add a model to write knowledge points" in page.text
    assert base.done(base.client.put(f"{refunds}/pipeline", {"by_model": True}))["state"] == "succeeded"
    small = (scripted(), scripted("small"))[1]
    chosen = {"settings": {"models": {"small": str(small.endpoint.id)}}, "based_on": 0}
    base.client.post("/assistant/versions", chosen)
    base.client.post("/assistant/versions/1/publish")
    small.play(answer(POINT))
    base.add(refunds, again=REFUNDS)
    run_jobs()
    assert (len(points(base, refunds, "again")), points(base, refunds)) == (1, [])
