import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django_scopes import scope

from apps.ads.actions import create_account
from apps.ads.query import catalog
from apps.agents.memory.actions import remember
from apps.agents.memory.relevance import relevant
from apps.agents.models import Conversation
from apps.erasure import actions, purging
from apps.evaluation.cases.actions import return_case
from apps.evaluation.cases.models import Group
from apps.evaluation.datasets.actions import golden_set
from apps.evaluation.runs.models import Run
from apps.jobs.models import Job
from apps.knowledge.actions.documents import write_document
from apps.knowledge.actions.sources import create_source
from apps.scenes import actions as scenes
from apps.scenes import releasing
from apps.tickets.models import Ticket
from apps.tools.actions import create_tool
from apps.tools.agents import CONTROLLER
from apps.tools.definition import define
from apps.traces.models import Step, Trace
from tests.erasure.planting import plant
from tests.erasure.scanning import holding, rows
from tests.evaluation.cases.making import make_case, make_turn
from tests.jobs.helpers import run_jobs
from tests.loopback import Reply
from tests.tickets.helpers import label
from tests.tools.fixtures import ECHO

# Where planting must have put the marker, or its absence afterwards would prove little.
COPIED_TO = """
accounts_auditentry accounts_notice ads_chunk ads_entity ads_recording advisor_briefing advisor_rule agents_turn
chat_event evaluation_case evaluation_contribution evaluation_frozenturn evaluation_group evaluation_item
evaluation_result evaluation_review evaluation_screenshot jobs_job outbox_delivery protocols_step protocols_task
scenes_recorded stories_candidate tickets_event tickets_replay tickets_ticket tools_confirmation tools_sample
traces_step
"""


@pytest.fixture
def robot(serve, transactional_db):
    server = serve()
    server.otherwise = Reply({"errcode": 0})
    return server


def furnish(operator):
    tool = {"kind": "python", "code": ECHO, "parameters": {"properties": {"note": {"type": "string"}}}}
    with scope(organisation=operator.organisation):
        create_tool(operator, "stock", define(tool), tags=[CONTROLLER], publish=True)
        create_tool(operator, "order", define(tool | {"writes": True}), tags=[CONTROLLER], publish=True)
        scene = scenes.create_scene(operator, "top", tool="stock")
        code = "def transform(data):\n    return {'blocks': [{'type': 'text', 'text': data['note']}]}\n"
        releasing.release(operator, scene, scenes.save_version(operator, scene, code).number)
        write_document(operator, create_source(operator, "Handbook", "upload"), "ctr", "点击率", "点击量除以展现量。")


@pytest.fixture
def planted(operator, robot):
    """Ours, after a neighbour's in the same organisation."""
    furnish(operator)
    plant(operator, "walrus", "wombat", robot)
    return plant(operator, "zebrafish", "quokka", robot)


def finish(answer):
    assert answer.status_code == 202
    run_jobs()
    assert Job._base_manager.get(id=answer.json()["job_id"]).state == "succeeded"
    connection.check_constraints()


def counted(found):
    return {table: len(texts) for table, texts in found.items()}


def test_an_account_and_then_its_member_leave_only_their_audit_entries(api, operator, planted):
    client, account, member = api(operator), planted.account, planted.member
    assert set(COPIED_TO.split()) - set(holding("zebrafish")) == set()
    neighbours, personal = holding("walrus", "wombat"), holding("quokka")

    finish(client.delete(f"/ads/accounts/{account.id}"))
    assert counted(holding("zebrafish")) == {"accounts_auditentry": 1}
    left = holding(account.id, planted.case.id, planted.turn.id, planted.turn.trace_id, planted.turn.conversation_id)
    assert counted(left) == {"accounts_auditentry": 1, "jobs_job": 1}
    assert account.id not in catalog.kept
    assert holding("quokka")["agents_turn"] <= personal["agents_turn"]

    finish(client.delete(f"/members/{member.id}"))
    assert counted(holding("quokka")) == {"accounts_auditentry": 1}
    assert set(holding(member.id)) == {"accounts_auditentry", "jobs_job"}
    assert len(rows()["django_session"]) == 1
    assert planted.client.get("/me").status_code == 401
    assert holding("walrus", "wombat") == neighbours
    with scope(organisation=operator.organisation):
        assert (golden_set(operator.organisation).count, golden_set(operator.organisation).latest.count) == (1, 1)
        assert [each.title for each in Ticket.objects.order_by("number")] == ["walrus 昨天的花费", "A deleted question"]


def test_a_member_goes_from_an_account_that_stays_and_every_page_still_opens(api, browser, operator, planted):
    finish(api(operator).delete(f"/members/{planted.member.id}"))
    assert counted(holding("quokka")) == {"accounts_auditentry": 1}
    of_the_account = {name for name in holding("zebrafish") if not name.startswith("ads_")}
    assert of_the_account == {"accounts_auditentry", "advisor_inspection", "jobs_job"}
    with scope(organisation=operator.organisation):
        shown = [*Ticket.objects.all(), *Run.objects.all(), golden_set(operator.organisation), planted.account]
    client = browser(operator)
    for path in ("/overview/", *(each.get_absolute_url() for each in shown)):
        assert client.get(path).status_code == 200, path
    assert "A deleted member" in client.get("/audit/?q=ad_account.create").text


def test_an_organisation_leaves_nothing_and_takes_nothing_of_another(api, operator, stranger, robot):
    with scope(organisation=stranger.organisation):
        make_case(stranger)
    furnish(stranger)
    before = rows()
    furnish(operator)
    plant(operator, "zebrafish", "quokka", robot)
    client = api(operator)
    assert client.delete("/organisation?confirm=Another shop").status_code == 400
    assert client.delete("/organisation?confirm=Our shop").status_code == 202
    assert client.get("/me").status_code == 401
    run_jobs()
    connection.check_constraints()
    after = rows()
    changed = {name for name in after if after[name] - before[name] or not before[name] <= after[name]}
    # Those that this test's own organisation and operator were in.
    assert changed == {"accounts_organisation", "accounts_member", "accounts_auditentry"}
    assert all(after[name] < before[name] for name in changed)
    assert not holding(operator.organisation_id, "zebrafish", "quokka")


def test_a_conversation_about_two_accounts_keeps_the_others_turns(browser, advertiser, operator, scoped):
    gone, kept = create_account(advertiser, "Gone"), create_account(advertiser, "Kept")
    first = make_turn(advertiser, "zebrafish spend", account=gone)
    second = make_turn(advertiser, "walrus spend", account=kept, conversation=first.conversation)
    told = {"messages": [{"role": "user", "content": "zebrafish spend"}]}
    Step.objects.create(trace=second.trace, number=1, kind="model", input=told, output={"text": "Yes"}, started_ms=0)
    return_case(second.trace, "added")
    actions.delete_account(advertiser, gone)
    run_jobs()
    assert not holding("zebrafish")
    assert (Conversation.objects.get().title, Trace.objects.get()) == ("walrus spend", second.trace)
    assert browser(operator).get(second.trace.get_absolute_url()).status_code == 200


def test_a_shared_group_and_ticket_take_the_words_of_a_case_that_is_left(operator, advertiser, colleague, scoped):
    ticket = label(operator, make_case(advertiser, "发票多久能开出来？"), must_contain=["天"])
    label(operator, make_case(colleague, "发票多久能开出来"), must_contain=["天"])
    actions.delete_member(operator, advertiser)
    run_jobs()
    ticket.refresh_from_db()
    assert (ticket.title, ticket.state, ticket.links.count()) == ("发票多久能开出来", "open", 1)
    assert ticket.asker_count == 1
    assert list(Group.objects.values_list("question", "count")) == [("发票多久能开出来", 1)]


def test_more_rows_take_more_batches_and_no_row_is_loaded(advertiser, scoped, monkeypatch):
    monkeypatch.setattr(purging, "BATCH", 4)
    account = create_account(advertiser, "Busy")
    for _ in range(10):
        make_turn(advertiser, account=account)
    actions.delete_account(advertiser, account)
    with CaptureQueriesContext(connection) as queries:
        run_jobs()
    statements = [each["sql"] for each in queries]
    assert not Trace.objects.exists()
    assert sum(each.startswith('DELETE FROM "traces_trace"') for each in statements) == 3
    assert not [each for each in statements if '"traces_trace"."answer"' in each or '"agents_turn"."card"' in each]


def test_a_members_memories_leave_the_index(operator, advertiser, colleague, scoped):
    def index_memories(member):
        for name in "abcdefgh":
            remember(member, f"Colour {name} sells well for {member}")
        relevant(member, "Which colour?")
        return {name: texts for name, texts in rows().items() if name.startswith("search_")}

    theirs = index_memories(colleague)
    assert len(index_memories(advertiser)["search_entry"]) == 16
    actions.delete_member(operator, advertiser)
    run_jobs()
    assert {name: rows()[name] for name in theirs} == theirs
