"""Run inside an instance, by `adsteward manage shell`."""

import json
from datetime import date

from django.contrib.auth.hashers import make_password
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django_scopes import scope

from apps.accounts.actions import issue_key
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.project.migrating import State
from tests.ads.helpers import upload
from tests.cast import PASSWORD, Api
from tests.jobs.helpers import run_jobs

# The first schema that held anybody's data. It is here for good: later versions must go on opening it.
EARLY = [
    *((app, "0001_initial") for app in ("accounts", "agents", "chat", "jobs", "knowledge", "search", "traces")),
    ("ads", "0002_synonym"),
]


def store_early_rows():
    executor, state = MigrationExecutor(connection), State()
    executor.recorder.ensure_schema()
    for migration, _backwards in executor.migration_plan(EARLY):
        state.prepare_for(migration)
        state = executor.apply_migration(state, migration)
    state.clear_delayed_apps_cache()

    def add(label, **fields):
        return state.apps.get_model(label)._base_manager.create(**fields)

    owner = {"organisation": add("accounts.Organisation", name="旗舰店")}
    member = add("accounts.Member", username="lin", role="operator", password=make_password(PASSWORD), **owner)
    account = add("ads.AdAccount", name="Tents", **owner)
    add("ads.Synonym", phrase="烧钱", folded="烧钱", meaning="花费", **owner)
    trace = add("traces.Trace", member=member, input="An early question", status="success", duration_ms=1, **owner)
    add("traces.Step", trace=trace, number=1, kind="tool", name="query_reports", input={"a": 1}, started_ms=0)
    conversation = add("agents.Conversation", member=member, account=account, title=trace.input, **owner)
    said = {"input": trace.input, "today": date(2026, 3, 1), "state": "done", "trace": trace}
    add("agents.Turn", conversation=conversation, account=account, **said, **owner)
    add("accounts.Notice", member=member, text="An early notice", **owner)


def operator_and_account():
    member = Member.everyone.get(username="lin")
    with scope(organisation=member.organisation):
        return Api(issue_key(member, "test")), AdAccount.objects.get()


def use(model_url):
    client, account = operator_and_account()
    report = "日期,计划名字,展现量,点击量,花费\n2026-03-16,帐篷,90,9,1047924.38\n2026-03-17,帐篷,80,8,0.05\n"
    client.upload(f"/ads/accounts/{account.id}/imports", upload(report))
    source = client.post("/knowledge/sources", {"name": "Handbook", "kind": "upload"}).json()["id"]
    documents = [{"key": "ctr", "title": "点击率", "text": "点击率是点击量除以展现量。"}]
    client.post(f"/knowledge/sources/{source}/documents", {"documents": documents})
    run_jobs()
    made = client.post("/models", {"name": "own", "base_url": model_url, "model": "m", "api_key": "sk-kept-secret"})
    assert made.status_code == 201, made.content
    look(with_model=False)


def look(with_model=True):
    client, account = operator_and_account()
    browser = Client()
    browser.post("/login/", {"username": "lin", "password": PASSWORD})
    given = {"account_id": str(account.id), "today": "2026-03-18"}
    answer = client.post("/ask", {"input": "最近7天烧钱多少", "additionalInput": given}).json()
    sources = [each["id"] for each in client.get("/knowledge/sources").json()["items"]]
    hits = client.post("/knowledge/search", {"query": "点击率", "source_ids": sources, "limit": 3}).json()["hits"]
    early = client.get("/traces", {"q": "An early question"}).json()["items"][0]["id"]
    if with_model:
        client.post(f"/models/{client.get('/models').json()['items'][0]['id']}/test")
    seen = {
        "answer": answer["additionalOutput"]["text"],
        "hits": [(each["document_key"], each["score"]) for each in hits],
        "notice": "An early notice" in browser.get("/notices/").text,
        "trace": "query_reports" in browser.get(f"/traces/{early}/").text,
    }
    print(json.dumps(seen))
