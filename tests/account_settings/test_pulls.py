from base64 import b64encode
from datetime import date

import pytest

from apps.accounts.notices import notices_of
from apps.ads import actions
from apps.ads.pulls import fetching
from apps.ads.pulls.actions import start_due
from apps.ads.pulls.models import Pull
from apps.ads.pulls.window import query_with_dates
from apps.phrases.period import Period
from tests.ads.imports.reading_back import spend
from tests.jobs.helpers import run_jobs
from tests.knowledge.connectors import servers
from tests.loopback import Reply

SECRET = "s3cret/key"


def report(amount, day="2026-05-01"):
    return Reply(f"Date,Campaign,Spend\n{day},A,{amount}\n".encode())


@pytest.fixture
def web(serve):
    server = serve()
    server.otherwise = report(10)
    return server


class Puller:
    def __init__(self, api, account, settings, kind="url", **schedule):
        made = api.post(
            f"/ads/accounts/{account.id}/pulls", {"name": "Daily", "kind": kind, "settings": settings, **schedule}
        )
        assert made.status_code == 201, made.content
        self.api, self.path = api, f"/ads/pulls/{made.json()['id']}"

    def runs(self):
        run_jobs()
        return self.api.get(f"{self.path}/runs").json()["items"]

    def now(self):
        assert self.api.post(f"{self.path}/runs").status_code == 202
        return self.runs()[0]


@pytest.fixture
def pull(api, operator, account):
    return lambda *given, **schedule: Puller(api(operator), account, *given, **schedule)


def test_only_a_changed_report_is_imported(pull, web, account, operator, now_is):
    daily = pull({"url": web.url + "/r?from={start}&to={end:%Y%m%d}"}, window_days=3)
    assert [daily.now()["outcome"], daily.now()["outcome"]] == ["imported", "unchanged"]
    window = Pull.objects.get().window()
    assert (window.days, (account.today() - window.end).days) == (3, 1)
    assert web.asked[0].query == {"from": str(window.start), "to": f"{window.end:%Y%m%d}"}
    web.otherwise = report(12)
    assert daily.now()["outcome"] == "imported"
    assert (account.imports.count(), spend(account)) == (2, {"A": 12})
    actions.undo(operator, account.imports.latest("created_at"))
    assert daily.now()["outcome"] == "imported"


def test_once_a_day_at_the_accounts_hour(pull, web, now_is):
    now_is(2026, 5, 1, 4)
    daily = pull({"url": web.url}, hour=6)

    def days_pulled(*moment):
        now_is(2026, 5, *moment)
        start_due()
        start_due()
        return sorted(run["end"][-2:] for run in daily.runs())

    assert days_pulled(1, 21, 59) == []
    assert days_pulled(1, 22) == ["01"]
    daily.api.patch(daily.path, {"hour": 9})
    assert days_pulled(2, 2) == ["01"]
    assert days_pulled(6, 5) == ["01", "05"]
    daily.api.patch(daily.path, {"enabled": False})
    assert days_pulled(8, 5) == ["01", "05"]


def test_it_does_not_run_twice_at_once(pull, web):
    daily = pull({"url": web.url})
    assert [daily.api.post(f"{daily.path}/runs").status_code for _ in range(2)] == [202, 409]


def test_credentials_are_sent_and_never_shown(pull, web):
    for more in [{"login": "basic", "user": "me"}, {"login": "bearer"}, {"login": "header", "header": "X-Key"}]:
        daily = pull({"url": web.url, "password": SECRET, **more})
        daily.now()
    assert SECRET not in daily.api.get(daily.path).text + str(list(Pull.objects.values()))
    assert daily.api.patch(daily.path, {"settings": {"url": web.url + "/other"}}).status_code == 422
    pull({"url": web.url + "/?k={secret}", "login": "address", "password": SECRET}).now()
    basic, bearer, header, address = web.asked
    assert basic.headers["authorization"] == "Basic " + b64encode(f"me:{SECRET}".encode()).decode()
    assert (bearer.headers["authorization"], header.headers["x-key"]) == (f"Bearer {SECRET}", SECRET)
    assert address.query == {"k": SECRET}


def test_each_failure_is_told_and_changes_nothing(pull, web, account, operator, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_BYTES", 100)
    daily = pull({"url": web.url})
    daily.now()
    failures = {
        "refused the credentials": Reply(b"", status=401),
        "answered 500": Reply(b"", status=500),
        "web page": Reply(b"<!DOCTYPE html><p>Log in"),
        "larger than": Reply(b"x" * 101),
        "lots": report("lots"),
    }
    for reason, web.otherwise in failures.items():
        run = daily.now()
        assert (run["outcome"], reason in run["error"]) == ("failed", True), run
        assert any(reason in notice.text for notice in notices_of(operator))
    assert spend(account) == {"A": 10}


def test_a_server_that_is_not_allowed_is_not_asked(pull, serve):
    server = serve(allowed=False)
    assert pull({"url": server.url}).now()["outcome"] == "failed"
    assert not server.asked


def test_an_answer_about_one_file_holds_for_the_next(pull, web):
    web.otherwise = report(10, "03/04/2025")
    daily = pull({"url": web.url})
    asking = daily.now()
    assert asking["outcome"] == "asking"
    daily.api.post(f"/ads/imports/{asking['import_id']}/answer", {"date_order": "day_first"})
    assert daily.runs()[0]["outcome"] == "imported"
    web.otherwise = report(10, "04/05/2025")
    assert daily.now()["outcome"] == "imported"


def test_the_form_keeps_what_was_typed_and_the_saved_secret(account, operator, browser, web):
    client, path = browser(operator), f"/ads/{account.id}/pulls/new/url/"
    typed = {"name": "Daily", "hour": 6, "window_days": 7, "url": web.url + "/{Start}", "login": "bearer"}
    refused = client.post(path, typed).text
    assert "is not a date" in refused
    assert "required" in refused
    page = client.post(path, typed | {"url": web.url, "password": SECRET}).url
    assert client.post(f"{page}edit/", typed | {"url": web.url, "hour": 7}).url == page
    assert (Pull.objects.get().hour, bool(Pull.objects.get().sealed)) == (7, True)


def test_marks_in_a_query_are_quoted_once():
    window = Period(start=date(2026, 5, 1), end=date(2026, 5, 2))
    query = "-- it's\nd >= {start} AND d <= '{end} 23:59' AND ds = {end:%Y%m%d} AND j = '{a}'"
    filled = "-- it's\nd >= '2026-05-01' AND d <= '2026-05-02 23:59' AND ds = '20260502' AND j = '{a}'"
    assert query_with_dates(query, window) == filled


def test_a_query_reads_its_window(pull, account, allow, certificate, now_is):
    now_is(2026, 5, 10, 4)
    with servers.postgres(certificate) as admin:
        admin.execute("""
            CREATE USER reader PASSWORD 'reading';
            CREATE TABLE days AS SELECT day, '=A' AS campaign, 1.125 AS spend
            FROM generate_series(timestamp '2026-05-01', '2026-05-10', '1 day') day;
            GRANT SELECT ON days TO reader
        """)
        allow(admin.info.port)
        server = {"engine": "postgresql", "host": "127.0.0.1", "port": admin.info.port, "database": "postgres"}
        query = "SELECT * FROM days WHERE day BETWEEN {start} AND {end} ORDER BY random()"
        daily = pull(server | {"user": "reader", "password": "reading", "query": query}, "sql", window_days=8)
        daily.now()
        daily.now()
        assert sorted(run["outcome"] for run in daily.runs()) == ["imported", "unchanged"]
    assert spend(account) == {"=A": 9}
