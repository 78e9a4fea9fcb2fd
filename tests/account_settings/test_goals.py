import re

import pytest

from apps.ads import actions
from apps.ads.goals.actions import set_plan_goals
from apps.ads.goals.reading import goals_of
from apps.ads.signals import imported
from tests.ads.helpers import load_report, upload
from tests.jobs.helpers import run_jobs

BARE = "Date,Campaign,Spend,Clicks\n2026-05-01,Shirts,70,10\n2026-05-01,Coats,140,10\n"


def with_id(day, *plans):
    return "Date,Campaign ID,Campaign,Spend\n" + "".join(f"2026-05-{day:02},{plan},1\n" for plan in plans)


def budgets(account):
    return {account.entities.get(id=plan).name: amount for plan, amount in goals_of(account).budgets.items()}


@pytest.fixture
def give(account, advertiser):
    return lambda name, budget: set_plan_goals(
        advertiser, account, {account.entities.get(name=name).id: {"budget": budget}}
    )


def test_a_budget_outlives_a_rename_an_undo_and_a_new_import(account, advertiser, give):
    first = load_report(account, with_id(1, "77,Shirts"))
    give("Shirts", 300)
    second = load_report(account, with_id(2, "77,Blouses"))
    assert budgets(account) == {"Blouses": 300}
    actions.undo(advertiser, second)
    actions.undo(advertiser, first)
    assert budgets(account) == {}
    load_report(account, with_id(3, "77,Tops"))
    assert budgets(account) == {"Tops": 300}


def test_a_budget_follows_a_plan_that_gains_and_loses_its_id(account, advertiser, give):
    load_report(account, BARE)
    give("Shirts", 300)
    later = load_report(account, with_id(2, "77,Shirts")), load_report(account, with_id(3, "77,Blouses"))
    assert budgets(account) == {"Blouses": 300}
    give("Blouses", 400)
    for source in later:
        actions.undo(advertiser, source)
    assert budgets(account) == {"Shirts": 400}


def test_a_namesake_with_another_id_does_not_inherit(account, advertiser, give):
    first = load_report(account, with_id(1, "77,Shirts"))
    give("Shirts", 300)
    actions.undo(advertiser, first)
    load_report(account, with_id(1, "78,Shirts"))
    assert budgets(account) == {}


def test_the_api_sets_clears_and_refuses_whole(account, advertiser, api):
    load_report(account, BARE)
    client, path = api(advertiser), f"/ads/accounts/{account.id}"
    coats, shirts = client.get(f"{path}/plans").json()["items"]
    assert (coats["name"], coats["daily_spend"], coats["cpc"]) == ("Coats", 140, 14)
    client.patch(f"{path}/plans", {"plans": [{"id": coats["id"], "budget": 500, "bid": 1.1}]})
    client.patch(f"{path}/plans", {"plans": [{"id": coats["id"], "budget": None}]})
    for wrong in [{"id": shirts["id"], "bid": -1}, {"id": shirts["id"], "bid": 1e30}, {"id": 0, "bid": 1}]:
        refused = client.patch(f"{path}/plans", {"plans": [{"id": coats["id"], "bid": 9}, wrong]})
        assert refused.status_code in (400, 422)
    assert (goals_of(account).budgets, goals_of(account).bids) == ({}, {coats["id"]: 1.1})

    assert client.patch(path, {"target_roi": 2.5}).json()["target_roi"] == 2.5
    assert client.patch(path, {"target_roi": 0, "name": "New"}).status_code == 422
    assert client.patch(path, {"time_zone": "UTC"}).json().items() >= {"name": "Shop", "target_roi": 2.5}.items()
    assert client.patch(path, {"target_roi": None}).json()["target_roi"] is None


def test_the_page_saves_only_edited_cells_and_keeps_a_wrong_one(account, advertiser, browser, give):
    load_report(account, "Date,Campaign,Spend\n" + "".join(f"2026-05-01,P{n},{99 - n}\n" for n in range(60)))
    client, path = browser(advertiser), f"/ads/{account.id}/plans/"
    cells = dict.fromkeys(re.findall(r'name="((?:initial-)?(?:budget|bid)_\d+)"', client.get(path).text), "")
    assert len(cells) == 50 * 4
    first = f"budget_{account.entities.get(name='P0').id}"
    give("P1", 80)
    assert 'value="lots"' in client.post(path, cells | {first: "lots"}).text
    assert client.post(path, cells | {first: "¥1,200.50", "page": 2}).url == f"{path}?page=2"
    assert budgets(account) == {"P0": 1200.5, "P1": 80}


def test_an_import_and_its_undo_are_announced(account, advertiser):
    heard = []

    def hear(account, **_signal):
        heard.append(account.reports.count())

    imported.connect(hear)
    source = actions.start_import(advertiser, account, upload(BARE))
    run_jobs()
    actions.undo(advertiser, source)
    imported.disconnect(hear)
    assert heard == [1, 0]
