import signal

import redis
from playwright.sync_api import expect

from apps.project.home import Home
from tests.chat.tab import Tab
from tests.faults.steps import RIDDLE, after, down, paused, reply, writes_held
from tests.instance import eventually, query
from tests.journeys.steps import send


def test_an_emptied_and_restarted_valkey_loses_no_job_and_no_answer(live, api, model, release, browser):
    [session] = [each["value"] for each in browser.cookies() if each["name"] == "sessionid"]
    accounts = [api.new_account() for _ in range(3)]
    model.play(after(release, reply("Said unheard.")), reply("Said without it."))

    def tab():
        return Tab(f"127.0.0.1:{live.port}", session, live.url)

    with tab() as page, redis.Redis.from_url(Home(live.home).redis_url) as valkey:
        page.ask(RIDDLE)
        eventually(lambda: model.requests)
        # A paused worker's open read takes one message. The other stays in Valkey, and is lost.
        with paused(live.pid("worker")):
            jobs = [api.start_import(account) for account in accounts[:2]]
            valkey.flushall()
        release.set()
        eventually(lambda: page.send("sync") or "Said unheard." in page.html)

        with down(live, "valkey"):
            assert live.http.get("/healthz").json()["missing"] == "valkey"
            jobs.append(api.start_import(accounts[2]))
            page.ask(RIDDLE)
            eventually(lambda: page.send("sync") or "Said without it." in page.html)

        assert [(job["state"], job["tries"]) for job in map(api.finished, jobs)] == [("succeeded", 1)] * 3
        assert [api.imported_rows(account) for account in accounts] == [[2]] * 3
        # After one heartbeat the same socket hears of news without asking.
        page.send("sync")
        model.play(reply("Heard at once."))
        with tab() as other:
            other.take_over(page).ask(RIDDLE)
            page.until("Heard at once.")
        assert query(live, f"SELECT count(*) FROM agents_turn WHERE conversation_id = '{page.conversation}'") == [(3,)]


def test_a_crashed_postgres_is_refused_clearly_and_then_everything_goes_on(live, api, model, release, new_chat):
    account = api.new_account()
    model.play(after(release, reply("Thought of meanwhile.")), reply("Asked meanwhile."))
    page = new_chat()
    send(page, RIDDLE)
    eventually(lambda: model.requests)
    cookies = {"Cookie": "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())}
    before = {part: live.pid(part) for part in ("web", "worker")}
    logged = len(live.output)

    with writes_held(live, "ads_figure") as waiting:
        importing = api.start_import(account)
        eventually(waiting)
        # SIGQUIT ends it with no checkpoint, so that it must recover from its log.
        with down(live, "postgres", number=signal.SIGQUIT):
            refusals = [
                api.client.get("/jobs", timeout=20),  # less than a wait for the pool
                api.client.post("/ask", json={"input": RIDDLE}),
                api.client.post(f"{live.url}/v1/chat/completions", json={}),
                api.client.post(f"{live.url}/mcp", json={}),
                live.http.get("/jobs/", headers=cookies),
                live.http.get("/jobs/", headers=cookies | {"HX-Request": "true"}),
            ]
            for each in refusals:
                assert (each.status_code, each.headers["Retry-After"]) == (503, "5"), each.url
                assert "The database cannot be reached just now." in each.text
            assert live.http.get("/healthz").json()["missing"] == "postgres"
            send(page, "And green ones, do they fly?")
            expect(page.get_by_text("Reconnecting. Nothing you have sent is lost.")).to_be_visible()
            release.set()

    expect(page.locator(".turn .card-prose")).to_have_text(["Thought of meanwhile.", "Asked meanwhile."])
    assert len(model.requests) == 2
    job = api.finished(importing)
    assert (job["state"], job["tries"]) == ("succeeded", 2)
    assert api.imported_rows(account) == [2]
    assert before == {part: live.pid(part) for part in before}
    assert "Traceback" not in live.output[logged:], live.output[logged:]
