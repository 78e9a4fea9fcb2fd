import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from apps.tools import actions
from apps.tools.definition import define
from apps.tools.models import Confirmation, Health, Registration
from tests.loopback import Reply

AMOUNT = {"type": "object", "properties": {"amount": {"type": "integer"}}, "required": ["amount"]}


@pytest.fixture
def server(serve, make):
    server = serve()
    server.otherwise = Reply({"paid": True})
    make("pay", http={"url": server.url + "/pay", "method": "POST"}, parameters=AMOUNT, limits={"calls_a_minute": 5})
    return server


@pytest.fixture
def asker(api, advertiser):
    return api(advertiser)


def paid(server):
    return [json.loads(each.body)["amount"] for each in server.asked if each.method == "POST"]


def act(asker, **action):
    return asker.post("/ask", {"input": "Do it", "additionalInput": {"action": action}}).json()


def propose(asker, tool="pay", **arguments):
    answer = act(asker, tool=tool, arguments=arguments)
    assert answer["outputType"] == "confirmation", answer["additionalOutput"]["text"]
    assert (answer["output"]["tool"], answer["output"]["arguments"]) == (tool, arguments)
    return f"/confirmations/{answer['output']['id']}"


def test_a_write_runs_once_and_only_on_its_askers_word(server, asker, api, colleague, operator):
    path = propose(asker, amount=5)
    assert [api(other).post(path).status_code for other in (colleague, operator)] == [404, 404]
    assert paid(server) == []
    assert asker.post(path, {"arguments": {"amount": 500}}).json()["output"] == {"paid": True}
    assert asker.post(path).status_code == 409
    assert "already confirmed" in act(asker, confirm=path.split("/")[-1])["additionalOutput"]["text"]
    assert (paid(server), asker.get(path).json()["state"]) == ([5], "done")


@pytest.mark.django_db(transaction=True)
def test_confirmations_at_the_same_moment_run_it_once(server, asker, api, advertiser):
    path = propose(asker, amount=5)

    def confirm(client):
        try:
            return client.post(path).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(confirm, [api(advertiser) for _ in range(4)])) == [200, 409, 409, 409]
    assert paid(server) == [5]


def test_nobody_is_asked_to_confirm_wrong_arguments(server, asker):
    assert act(asker, tool="pay", arguments={"amount": "all"})["status"] == "unsupported"
    assert not Confirmation.objects.exists()


@pytest.mark.parametrize("meanwhile", ["cancelled", "expired", "changed", "offline", "revoked", "untagged"])
def test_what_has_changed_meanwhile_stops_it(server, asker, operator, meanwhile):
    path, tool = propose(asker, amount=5), Registration.objects.get(name="pay")
    match meanwhile:
        case "cancelled":
            asker.delete(path)
        case "expired":
            Confirmation.objects.update(created_at=F("created_at") - timedelta(minutes=61))
        case "changed":
            actions.save_version(
                operator, tool, define({"kind": "http", "http": {"url": server.url, "method": "POST"}})
            )
            actions.publish_tool(operator, tool)
        case "offline":
            actions.take_offline(operator, tool)
        case "revoked":
            actions.grant(operator, tool, roles=["operator"])
        case "untagged":
            actions.grant(operator, tool, tags=[])
    assert (asker.post(path).status_code // 100, paid(server)) == (4, [])


def test_a_failed_write_is_not_sent_again_but_one_that_was_turned_away_can_be(server, asker):
    first, second = propose(asker, amount=1), propose(asker, amount=2)
    server.otherwise = Reply(status=503)
    assert "may have been made" in act(asker, confirm=first.split("/")[-1])["additionalOutput"]["text"]
    assert asker.post(first).status_code == 409
    Health.objects.update(calls=5)
    assert "calls for this minute" in asker.post(second).json()["error"]
    Health.objects.update(calls=0)
    asker.post(second)
    assert paid(server) == [1, 2]


TWICE = """
import random
def run(arguments, context):
    amount = call("price")["price"] + random.randint(0, 10**6)
    for _ in range(2):
        try:
            call("pay", {"amount": amount})
        except BaseException:
            print("ignored")
    return "both"
"""


def test_each_write_of_code_is_confirmed_with_its_own_arguments(server, make, asker):
    server.routes["/price"] = Reply({"price": 3})
    make("price", http={"url": server.url + "/price"})
    make("inner", code=TWICE, calls=["price", "pay"], tags=[])
    make("outer", code="def run(arguments, context):\n    return call('inner')", calls=["inner"])
    first = asker.post(propose(asker, "outer")).json()["confirmation"]
    assert (first["tool"], paid(server)) == ("pay", [])
    second = asker.post(f"/confirmations/{first['id']}").json()["confirmation"]
    assert paid(server) == [first["arguments"]["amount"]]
    assert asker.post(f"/confirmations/{second['id']}").json()["output"] == "both"
    assert paid(server) == [first["arguments"]["amount"]] * 2
    assert server.downloads() == ["/price"]
    assert set(Confirmation.objects.values_list("state", flat=True)) == {"done"}


def test_code_that_takes_another_way_when_run_again_is_stopped(server, make, asker, advertiser):
    code = "def run(a, context):\n    call('pay', amount=len(context['user']))\n    call('pay', amount=0)"
    make("outer", code=code, calls=["pay"])
    first = asker.post(propose(asker, "outer")).json()["confirmation"]
    second = asker.post(f"/confirmations/{first['id']}").json()["confirmation"]
    advertiser.username = "renamed"
    advertiser.save()
    assert "did not repeat" in asker.post(f"/confirmations/{second['id']}").json()["error"]
    assert (paid(server), Confirmation.objects.get(id=second["id"]).state) == ([10], "failed")


def test_an_operators_trial_of_code_stops_at_its_write_too(server, make, api, operator):
    make("outer", code="def run(a, context):\n    return call('pay', amount=9)", calls=["pay"], publish=False)
    outcome = api(operator).post("/tools/outer/call", {}).json()
    assert (outcome["status"], paid(server)) == ("waiting", [])
    assert api(operator).post(f"/confirmations/{outcome['confirmation']['id']}").json()["output"] == {"paid": True}
