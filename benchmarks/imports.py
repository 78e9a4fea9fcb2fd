"""A 150,000-row, 85-column keyword report, imported against a bare parse and COPY of the same file.

The file is made up, in 万相台's form: a ZIP holding one CSV in GB18030. The bare side unpacks and splits it with the
standard library, and copies only the columns that the product keeps into a table with no index. It checks nothing.
The product's side is all of an import: storing the upload, then its job, to the commit and the ANALYZE after it.
"""

import csv
import io
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from operator import itemgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files import File
from django.db import connection
from django.db.models import Count, Sum

from apps.accounts.models import Member
from apps.ads.actions import create_account, start_import
from apps.ads.models import AdAccount, Figure
from apps.jobs.worker import execute
from benchmarks.harness import instance, interleaved, peak_megabytes, ratio, sized, verdict

DAYS, KEYWORDS, COLUMNS = sized(75, 3), 2000, 85
ROUNDS = 5
MAX_RATIO, MAX_MEGABYTES = 4, 500

# Header -> the column of the bare table.
KEPT = {
    "日期": "day date",
    "场景名字": "scene text",
    "计划ID": "campaign_id text",
    "计划名字": "campaign text",
    "词名字/词包名字": "keyword text",
    "展现量": "impressions numeric",
    "点击量": "clicks numeric",
    "花费": "spend numeric",
    "总成交笔数": "orders numeric",
    "总成交金额": "revenue numeric",
    "总购物车数": "carts numeric",
    "总收藏数": "favorites numeric",
}


def rows() -> Iterator[list[object]]:
    random = Random(1)
    others = COLUMNS - len(KEPT)
    yield [*KEPT, *(f"其他指标{number}" for number in range(others))]
    fillers = [*range(200), *(round(random.uniform(0, 500), 2) for _ in range(200))]
    for offset in range(DAYS):
        day = date(2026, 3, 1) + timedelta(offset)
        for keyword in range(KEYWORDS):
            plan = keyword % 40
            impressions = random.randrange(20_000)
            clicks = round(impressions * random.uniform(0, 0.06))
            orders = round(clicks * random.uniform(0, 0.04))
            yield [
                *(day, "关键词推广", 70_000_000_000 + plan, f"夏季计划{plan}", f"连衣裙女款{keyword}"),
                *(impressions, clicks, f"{clicks * random.uniform(0.5, 2):.2f}"),
                *(orders, f"{orders * random.uniform(60, 300):.2f}", orders * 3, orders * 2),
                *random.choices(fillers, k=others),
            ]


def write_report(path: Path) -> None:
    with (
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        io.TextIOWrapper(archive.open("关键词报表.csv", "w"), "gb18030", newline="") as text,
    ):
        csv.writer(text).writerows(rows())


def bare(path: Path) -> None:
    with (
        ZipFile(path) as archive,
        io.TextIOWrapper(archive.open(archive.namelist()[0]), "gb18030", newline="") as text,
        connection.cursor() as cursor,
        cursor.copy("COPY bare FROM STDIN") as copy,
    ):
        reader = csv.reader(text)
        kept = itemgetter(*map(next(reader).index, KEPT))
        for row in reader:
            copy.write_row(kept(row))


def product(member: Member, account: AdAccount, path: Path) -> None:
    with path.open("rb") as file:
        source = start_import(member, account, File(file))
    assert source.job_id
    execute(source.job_id)


def check(accounts: list[AdAccount]) -> None:
    """A fast import that stored the wrong figures would prove nothing."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT sum(spend) FROM bare")
        spend: Decimal = cursor.fetchone()[0] / ROUNDS
    for account in accounts:
        stored = Figure.objects.filter(report__account=account).aggregate(rows=Count("*"), spend=Sum("spend"))
        assert stored == {"rows": DAYS * KEYWORDS, "spend": spend}, stored
        assert account.reports.count() == 2


def main() -> bool:
    with instance() as member, TemporaryDirectory() as folder:
        path = Path(folder) / "report.zip"
        write_report(path)
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE TABLE bare ({', '.join(KEPT.values())})")
        accounts = [create_account(member, f"Shop {number}") for number in range(ROUNDS)]
        empty, filled = iter(accounts), iter(accounts)
        baseline, first, again = interleaved(
            ROUNDS,
            lambda: bare(path),
            lambda: product(member, next(empty), path),
            lambda: product(member, next(filled), path),
        )
        check(accounts)
    print(f"{DAYS * KEYWORDS:,} rows of {COLUMNS} columns, median of {ROUNDS} rounds")
    quick = ratio(f"a report of {DAYS * KEYWORDS:,} rows, against a bare parse and COPY", first, baseline, MAX_RATIO)
    ratio("the same again, replacing every row", again, baseline)
    peak = peak_megabytes()
    return verdict("its peak memory, in MB", f"{peak:.0f}", peak, MAX_MEGABYTES) and quick


if __name__ == "__main__":
    sys.exit(not main())
