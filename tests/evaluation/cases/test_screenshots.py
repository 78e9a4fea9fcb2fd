import io

import pytest
from django.utils import timezone
from PIL import Image

from apps.cards.blocks import Chart, Series, Text
from apps.evaluation.cases import chromium, screenshots
from apps.evaluation.cases.models import Screenshot
from apps.evaluation.cases.sweep import sweep
from apps.jobs import worker
from apps.jobs.models import Job
from apps.traces.actions import rate
from tests.evaluation.cases.making import make_case, make_turn


def program(settings, folder, script):
    path = folder / "chromium"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    settings.CHROMIUM = str(path)


@pytest.mark.django_db(transaction=True)
def test_a_masked_answer_is_photographed_with_its_chart(scoped, api, advertiser, annotator):
    bars = Chart(kind="bar", labels=["甲", "乙"], series=[Series(label="花费", values=[3, 5])])
    case = make_case(advertiser, "打13812345678", [Text(text="已记下13812345678"), bars])
    assert "13812345678" not in screenshots.page_of(case)
    path = f"/evaluation/cases/{case.id}/screenshot"
    assert [api(annotator).get(path).status_code for _time in range(2)] == [202, 202]
    worker.execute(Job.objects.get().id)
    image = Image.open(io.BytesIO(api(annotator).get(path).content))
    assert image.width == chromium.WIDTH
    assert 300 < image.height < 800
    coloured = sum(count for count, colour in image.getcolors(10**6) if max(colour) - min(colour) > 80)
    assert coloured > 20_000


def test_only_a_rating_asks_for_a_screenshot(scoped, advertiser, settings, tmp_path):
    program(settings, tmp_path, "")
    make_turn(advertiser, "甲", status="unsupported")
    rate(advertiser, make_turn(advertiser, "乙").trace, "down")
    sweep(scoped.id, timezone.now())
    assert [each.case.question for each in Screenshot.objects.all()] == ["乙"]


@pytest.mark.parametrize(("script", "cause"), [("exit 1", "without a picture"), ("sleep 30", "took more than")])
def test_a_broken_chromium_is_named(settings, tmp_path, monkeypatch, script, cause):
    program(settings, tmp_path, script)
    monkeypatch.setattr(chromium, "SECONDS", 0.1 if "sleep" in script else 30)
    with pytest.raises(chromium.Problem, match=cause):
        chromium.photograph("<p>x</p>")
