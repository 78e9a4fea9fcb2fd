"""Whatever came and went, and in whichever order, an account equals one that only ever had what is in force."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from random import Random

import pytest

from apps.ads.actions import create_account, undo
from apps.ads.imports.store import store
from apps.ads.models import Figure, Import
from apps.ads.reports import Named, ReadReport, Row
from apps.ads.vocabulary import Dimension, Metric
from tests.ads.imports.reading_back import snapshot

FIRST = date(2026, 5, 1)


def random_table(random, dimensions, daily):
    """Three campaigns with three names between them, so that renames and shared names are the rule."""
    names = {campaign: random.choice(["A", "B", "C"]) for campaign in "123"}
    with_ids = random.random() < 0.5
    rows = {}
    for _ in range(random.randint(1, 5)):
        start = FIRST + timedelta(random.randrange(3))
        end = start if daily else start + timedelta(random.randrange(2))
        campaign = random.choice("123")
        entities = (Named(campaign if with_ids else "", names[campaign]), Named("", random.choice("xy")))
        rows[start, end, entities[: len(dimensions)]] = (Decimal(random.randrange(1000)),)
    return ReadReport(
        table="table",
        platform=random.choice(["", "google"]),
        currency=random.choice(["", "CNY"]),
        dimensions=dimensions,
        metrics=(Metric.SPEND,),
        daily=daily,
        start=min(start for start, _, _ in rows),
        end=max(end for _, end, _ in rows),
        partial=False,
        rows=[Row(*key, values) for key, values in rows.items()],
        totals={},
        left_out=(),
        warnings=(),
        columns={},
    )


def random_file(random):
    cuts = [(Dimension.CAMPAIGN,)] * 2 + [(Dimension.CAMPAIGN, Dimension.KEYWORD)]
    return [random_table(random, random.choice(cuts), random.random() < 0.7) for _ in range(random.randint(1, 2))]


def put(account, number, tables):
    uploaded = datetime(2026, 6, 1, number, tzinfo=UTC)
    source = Import.objects.create(organisation=account.organisation, account=account, name=number, created_at=uploaded)
    store(source, tables)
    return source


def doubled(account):
    """Each day and entity that two reports of one cut both count."""
    counted = {
        (each.report.cut, each.start + timedelta(day), each.campaign, each.keyword, each.report_id)
        for each in Figure.objects.filter(report__account=account).select_related("report")
        for day in range((each.end - each.start).days + 1)
    }
    return [cell for cell, reports in Counter(each[:-1] for each in counted).items() if reports > 1]


@pytest.mark.parametrize("seed", range(10))
def test_only_the_imports_in_force_matter(account, advertiser, seed):
    random = Random(seed)
    files = {number: random_file(random) for number in range(5)}
    # Stored out of order, as when an early upload waited for an answer.
    sources = {number: put(account, number, files[number]) for number in random.sample(list(files), len(files))}
    for number in random.sample(list(files), len(files)):
        fresh = create_account(advertiser, "Fresh")
        for each, tables in files.items():
            put(fresh, each, tables)
        assert snapshot(account) == snapshot(fresh)
        assert doubled(account) == []
        undo(advertiser, sources[number])
        del files[number]
    assert snapshot(account) == snapshot(create_account(advertiser, "Empty"))
