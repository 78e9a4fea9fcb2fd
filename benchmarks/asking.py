"""How fast a data question is answered through /ask, with its trace stored.

The questions are the first turns of the first two question batches. Each is timed over loopback HTTP against the real
ASGI application, beside a django-ninja view that has no key to check and only runs that question's SQL.
"""

import json
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from http.client import HTTPConnection
from itertools import cycle, islice, product
from threading import Thread
from typing import Any

import uvicorn
from django.core.files.base import ContentFile
from django.db import connection
from django.http import HttpRequest
from django.urls import path
from ninja import NinjaAPI, Schema

from apps.accounts.actions import issue_key
from apps.accounts.models import Member
from apps.ads.actions import start_import
from apps.ads.language.reading import read
from apps.ads.language.setting import Setting
from apps.ads.language.unclear import Unclear
from apps.ads.models import AdAccount, Entity, Figure, Report
from apps.ads.query.catalog import catalog_of
from apps.ads.query.result import Unanswerable
from apps.ads.query.run import fetch, prepare
from apps.ads.query.sql import Statement
from apps.jobs.worker import execute
from apps.project.asgi import application
from apps.project.urls import urlpatterns
from apps.stories.shipped.installing import install_playbooks
from benchmarks.harness import instance, interleaved, ratio, sized
from benchmarks.questions import batch, shop
from benchmarks.questions.run import load_shop

ROUNDS = sized(4, 1)  # of every question
OTHER_ROWS, KEYWORDS = sized(5_000_000, 50_000), sized(50_000, 500)

STATEMENTS: dict[str, tuple[str, dict[str, Any]]] = {}
bare = NinjaAPI(urls_namespace="bare")


class Body(Schema):
    input: str


@bare.post("/ask")
def run_sql(request: HttpRequest, body: Body) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(*STATEMENTS[body.input])
        return list(cursor.fetchall())


def statements(account: AdAccount) -> Iterator[tuple[str, Statement]]:
    setting = Setting(catalog_of(account), shop.TODAY)
    for file in sorted(batch.FOLDER.glob("*.yaml"))[:2]:
        for first, *_later in batch.read(file):
            try:
                asks = read(first.ask, setting)
                statement = prepare(setting.catalog, asks[0].query)
            except (Unclear, Unanswerable):
                continue
            if statement and len(asks) == 1 and fetch(statement):
                yield first.ask, statement


@contextmanager
def server() -> Iterator[HTTPConnection]:
    urlpatterns.insert(0, path("api/bare/", bare.urls))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        running = uvicorn.Server(
            uvicorn.Config(application, log_level="warning", lifespan="off", timeout_keep_alive=600)
        )
        thread = Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            while not running.started and thread.is_alive():
                time.sleep(0.01)
            yield HTTPConnection(*listener.getsockname())
        finally:
            running.should_exit = True
            thread.join()


def asker(client: HTTPConnection, url: str, account: AdAccount, key: str = "") -> Callable[[], None]:
    """Each call asks the next question."""
    questions = cycle(STATEMENTS)
    given = {"account_id": str(account.id), "today": shop.TODAY.isoformat()}
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})

    def ask() -> None:
        client.request("POST", url, json.dumps({"input": next(questions), "additionalInput": given}).encode(), headers)
        response = client.getresponse()
        answer = response.read()
        assert response.status == 200, answer
        assert not key or answer.startswith(b'{"status":"success"'), answer

    return ask


def add_keywords(member: Member, account: AdAccount) -> None:
    """Each has a row for yesterday, so that a keyword ranking must read them all."""
    header = "日期,场景名字,计划名字,词名字/词包名字,展现量,点击量,花费,总成交金额,总成交笔数,总购物车数,总收藏数"
    day = shop.TODAY - timedelta(1)
    characters = "春夏秋冬男女童鞋帽衫裤裙袜巾包箱杯壶锅碗床垫枕被帘毯柜架钩绳"
    names = map("".join, islice(product(characters, repeat=4), 0, KEYWORDS * 16, 16))
    rows = (f"{day},关键词推广,爆款加速,{name},9,1,0.5,0,0,0,0" for name in names)
    source = start_import(member, account, ContentFile("\n".join([header, *rows]).encode(), name="keywords.csv"))
    assert source.job_id
    execute(source.job_id)
    assert Entity.objects.filter(account=account, dimension="keyword").count() > KEYWORDS


def add_other_rows(account: AdAccount) -> None:
    """Copies of the account's rows: half as its own earlier years, and half under other reports."""
    reports = list(Report.objects.filter(account=account).values_list("id", flat=True))
    copies = -(-OTHER_ROWS // Figure.objects.filter(report__in=reports).count())
    columns = ", ".join(
        f.column for f in Figure._meta.concrete_fields if f.name not in ("id", "report", "start", "end")
    )
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            INSERT INTO {Figure._meta.db_table} (report_id, start, "end", {columns})
            SELECT CASE WHEN n %% 2 = 0 THEN report_id ELSE md5(report_id::text || n)::uuid END,
                start - back, "end" - back, {columns}
            FROM generate_series(1, %s) n, LATERAL (SELECT (1 - n %% 2) * (800 + n * 40) AS back) earlier,
                {Figure._meta.db_table} WHERE report_id = ANY(%s)
            """,
            [copies, reports],
        )
        assert cursor.rowcount >= OTHER_ROWS
        cursor.execute("ANALYZE")
        cursor.execute("CHECKPOINT")


def main() -> bool:
    with instance() as member, server() as client:
        install_playbooks(member.organisation)
        account, wordy, key = load_shop(member), load_shop(member), issue_key(member, "benchmark")
        add_keywords(member, wordy)
        connection.cursor().execute("ANALYZE")
        account.refresh_from_db()
        STATEMENTS.update((text, (each.text(), each.parameters)) for text, each in statements(account))
        ours, sql = asker(client, "/api/v1/ask", account, key), asker(client, "/api/bare/ask", account)
        many = asker(client, "/api/v1/ask", wordy, key)
        count = len(STATEMENTS)
        print(f"{count} questions, {ROUNDS} times each")
        interleaved(count, ours, sql, many)
        small, baseline, named = interleaved(count * ROUNDS, ours, sql, many)
        met = [ratio("the median turn through /ask, against a view that only runs its SQL", small, baseline, 5)]
        met.append(ratio(f"{KEYWORDS:,} more keywords, against without", named, small, 2))
        add_other_rows(account)
        large, _baseline, _named = interleaved(count * ROUNDS, ours, sql, many)
        met.append(ratio(f"{OTHER_ROWS:,} other rows, against without", large, small, 1.3))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
