"""Uses the product until a marker has been copied everywhere that it can be."""

from datetime import date
from types import SimpleNamespace

from django.test import Client
from django_scopes import scope

from apps.accounts.actions import add_member, issue_key
from apps.ads.actions import create_account
from apps.advisor.briefings import actions as briefings
from apps.advisor.briefings import editions
from apps.advisor.briefings.models import Kind
from apps.advisor.inspection.rules.actions import add_rule
from apps.agents.memory.actions import remember
from apps.agents.models import Turn
from apps.chat import actions as chat
from apps.chat import events
from apps.chat.models import Event
from apps.evaluation.cases.models import Case, Screenshot
from apps.evaluation.datasets.actions import golden_set
from apps.evaluation.labels import contributing
from apps.evaluation.runs.actions import save_task, start_run
from apps.evaluation.runs.definition import Definition
from apps.jobs.worker import execute
from apps.outbox.actions import add_channel
from apps.stories.evolution.models import Candidate
from apps.tickets import actions as tickets
from apps.tickets import digests
from apps.tickets.models import Rules
from apps.tools.actions import grant
from apps.tools.models import Registration
from apps.tools.samples.actions import put_sample
from tests.ads.helpers import upload
from tests.cast import PASSWORD, Api
from tests.jobs.helpers import run_jobs
from tests.tickets.helpers import label

TODAY = date(2026, 3, 18)


def ask(client, text, **given):
    answer = client.post("/ask", {"input": text, "additionalInput": {"today": TODAY.isoformat(), **given}})
    assert answer.status_code == 200, answer.content
    return Turn.objects.latest("created_at")


def plant(operator, marker, person, robot):
    """`marker` goes into all that is about a new ad account, and `person` into all else of its new advertiser."""
    with scope(organisation=operator.organisation):
        member = add_member(operator.organisation, f"{person}-user", "advertiser", PASSWORD, f"{person} name")
        client = Api(issue_key(member, f"{person} key"))
        assert Client().post("/login/", {"username": member.username, "password": PASSWORD}).status_code == 302
        Client().post("/login/", {"username": member.username, "password": "mistyped"})
        remember(member, f"I like {person}")
        channel = add_channel(member, "wecom", f"{robot.url}/hook", name=f"{person} robot")
        stock = Registration.objects.get(name="stock")
        grant(operator, stock, member_ids=[*stock.member_ids, member.id])
        ask(client, f"{person} 是什么意思")

        account = create_account(member, f"{marker} shop")
        for spend in (5, 7):
            report = f"日期,计划名字,展现量,点击量,花费,总成交金额\n2026-03-17,{marker},90,9,{spend},20\n"
            client.upload(f"/ads/accounts/{account.id}/imports", upload(report, f"{marker}.csv"))
            run_jobs()
        on = {"account_id": str(account.id)}
        add_rule(member, account, f"{marker} 花费超过1元就提醒我")
        daily = briefings.Change(question=f"{marker} 昨天的花费", channel_ids=[channel.id])
        subscription = briefings.subscribe(member, account, Kind.REPORT, daily)
        editions.publish(subscription, editions.write(subscription, TODAY))
        ask(client, "Stock", action={"tool": "stock", "typed": {"note": marker}}, **on)
        ask(client, "Order", action={"tool": "order", "typed": {"note": marker}}, **on)
        started = client.client.post(
            "/ap/v1/agent/tasks", {"input": f"{marker} 昨天的花费", "additional_input": on}, "application/json"
        )
        client.client.post(f"/ap/v1/agent/tasks/{started.json()['task_id']}/steps", {}, "application/json")
        # Its trace and its audit entry outlast it.
        chat.delete(member, ask(client, f"{marker} 昨天的点击量", **on).conversation)

        turn = ask(client, f"{marker} 昨天的花费", **on)
        with events.locked(turn.conversation):
            events.add(turn.conversation, Event.Kind.SAID, turn=turn, label=marker)
        case = complain(operator, client, turn, marker)
        run_jobs()
        return SimpleNamespace(member=member, account=account, client=client, case=case, turn=turn)


def complain(operator, client, turn, marker):
    """From a thumb down to a ticket, a replay, a dataset, a run, a sample and a story's evidence."""
    owner = {"organisation": operator.organisation}
    client.post(f"/traces/{turn.trace_id}/feedback", {"rating": "down"})
    case = Case.objects.get(trace=turn.trace)
    Screenshot.objects.update_or_create(case=case, defaults={"content": marker.encode(), **owner})
    ticket = label(operator, case, must_contain=["花费"], tool="stock", note=f"{marker} is wrong")
    contributing.contribute(operator, case, "golden")
    contributing.approve(operator, contributing.contribute(operator, case, "sample"))
    put_sample(operator, Registration.objects.get(name="order"), "negative", turn.input, trace=turn.trace)
    rules = Rules.of(operator.organisation_id)
    digests.send(rules, "daily", lambda: digests.daily_digest(rules, TODAY, ticket.deadline))
    tickets.resolve(operator, ticket, "Good enough")
    judged = Definition(
        dataset_id=golden_set(operator.organisation).id,
        judge="annotators",
        method="rules",
        rubric="Is it right?",
        name=str(case.created_at),
    )
    execute(start_run(operator, save_task(operator, judged)).job_id)
    shown = {"trace_id": str(turn.trace_id), "question": turn.input, "confirmed": "", "answer": "", "difference": ""}
    for state in ("live", "waiting"):
        Candidate.objects.create(name=state, state=state, cases=1, replays=[shown], example=turn.trace, **owner)
    return case
