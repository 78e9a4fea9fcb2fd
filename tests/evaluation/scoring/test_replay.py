from contextlib import contextmanager
from datetime import date

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from apps.accounts.models import Member
from apps.ads import actions as ads
from apps.ads.goals.actions import set_target_roi
from apps.ads.goals.reading import goals_of
from apps.ads.models import AdAccount, Import
from apps.ads.recordings.keeping import record
from apps.ads.recordings.models import RecordedFigure, RecordedReport, Recording
from apps.ads.synonyms.actions import add_synonym, delete_synonym
from apps.agents.console.actions import save_version
from apps.agents.models import Conversation
from apps.configuration.models import ModelTurn
from apps.core.replaying import replaying
from apps.erasure.actions import delete_account
from apps.evaluation.datasets import actions, tasks
from apps.evaluation.datasets.replaying import replay_case, replay_item
from apps.evaluation.scoring.expectation import Expectation
from apps.evaluation.scoring.replay import Asked, replay
from apps.evaluation.scoring.scorers import score, verdict
from apps.jobs.worker import execute
from apps.llm import usage
from apps.llm.models import Usage
from apps.releases.plans import Plan
from apps.scenes import actions as scenes
from apps.scenes import releasing
from apps.scenes.outputs import calls_of
from apps.stories.models import StoryRun
from apps.tools.models import Confirmation
from tests.ads.helpers import load_report
from tests.agents.conftest import account, ask, campaign_report  # noqa: F401
from tests.evaluation.cases.making import make_case
from tests.policy.conftest import STUCK, configure, reply, shop  # noqa: F401
from tests.stories.conftest import FIND, TRACK, call, publish  # noqa: F401

# ruff: noqa: F811
pytestmark = pytest.mark.usefixtures("scoped")

TODAY = date(2026, 3, 16)


@pytest.fixture
def again(advertiser, account):
    return lambda *turns, **options: replay(advertiser, turns, account.id, TODAY, **options)


def everything():
    """A digest of every table."""
    tables = {each._meta.db_table for each in apps.get_models(include_auto_created=True)}
    parts = (f"SELECT '{each}', SUM(hashtext(t::text)) FROM {each} t" for each in tables)
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(parts))
        return dict(cursor.fetchall())


@contextmanager
def leaving_only_traces(*more):
    before = everything()
    yield
    changed = {name for name, digest in everything().items() if digest != before[name]}
    assert changed == {"traces_trace", "traces_step", *more}


def judged(replayed, **expected):
    return verdict(score(Expectation(**expected), replayed))


def spend(replayed):
    return [row["spend"] for row in replayed.envelope.output["rows"]]


def test_a_follow_up_leans_on_the_turn_before_it(again):
    with leaving_only_traces():
        replayed = again("上周各计划的花费", "那上上周呢")
    assert (spend(replayed), replayed.trace.origin, len(replayed.turns)) == ([210, 70, 35], "evaluation", 2)


def test_only_an_operator_who_asks_for_replays_sees_one(again, api, browser, advertiser, operator):
    trace = again("上周花费").trace
    assert api(advertiser).get("/traces", {"origin": "evaluation"}).json()["count"] == 0
    assert api(advertiser).get(f"/traces/{trace.id}").status_code == 404
    assert api(advertiser).post(f"/traces/{trace.id}/feedback", {"rating": "down"}).status_code == 403
    for filters, count in (({}, 0), ({"origin": "evaluation"}, 1)):
        assert api(operator).get("/traces", filters).json()["count"] == count
        assert len(browser(operator).get("/traces/", filters).context["page"]) == count
    assert not calls_of("query_reports")


def test_a_running_replay_is_not_in_the_chat_and_a_dead_one_is_swept(advertiser):
    with replaying():
        Conversation.objects.create(organisation=advertiser.organisation, member=advertiser)
    assert not Conversation.visible_to(advertiser)
    Conversation.objects.update(updated_at=timezone.now() - 2 * tasks.SPARED)
    tasks.sweep()
    assert not Conversation.objects.all()


def test_a_write_is_scored_as_asked_about_and_nothing_can_confirm_it(again, shop, make, llm):
    shop.add("urge", "催促快递", "/urge/{order_id}", "order_id", method="POST")
    make("relay", code="def run(arguments, context):\n    return call('urge', {'order_id': 'A1'})\n", calls=["urge"])
    llm.play(("urge", {"order_id": "A1"}))
    expected = {"status": "waiting", "tools": [{"name": "urge", "arguments": {"order_id": "A1"}}]}
    form = Asked(text="催", action={"tool": "urge", "typed": {"order_id": "A1"}})
    assert [judged(again(each), **expected) for each in (form, STUCK)] == [True, True]
    assert judged(again(Asked(text="转", action={"tool": "relay"})), status="waiting", tools=["relay"])
    assert (shop.asked, Confirmation.objects.count()) == ([], 0)


def test_a_stored_yes_or_no_leaves_the_real_confirmation_alone(again, ask, shop):
    shop.add("urge", "催促快递", "/urge", method="POST")
    waiting = ask("催", action={"tool": "urge"})["output"]["id"]
    for word in ("confirm", "cancel"):
        turn = Asked(text=word, action={word: waiting})
        assert judged(again(turn)) is None
        assert judged(again(turn, "上周花费"))
    assert (shop.asked, Confirmation.objects.get().state) == ([], "pending")


def test_a_story_follows_up_and_counts_nowhere(again, ask, publish, shop):
    publish()
    ask("你好")
    with leaving_only_traces("stories_storyrun"):
        replayed = again(STUCK.replace("A1001", ""), "A1001")
    assert judged(replayed, route="story", must_contain=["13天"], tools=["track_parcel"]), replayed.text
    assert not StoryRun.objects.all()


def test_a_story_stops_before_its_write(again, publish, shop):
    shop.add("urge", "催促", "/urge", method="POST")
    publish(steps=[FIND, call("first", "urge"), TRACK])
    assert judged(again(STUCK), status="waiting", tools=["urge"])
    assert ([each.path for each in shop.asked], Confirmation.objects.count()) == (["/orders/A1001"], 0)


def test_scenes_canaries_and_rate_limits_do_not_notice(again, make, operator):
    make("stock", limits={"calls_a_minute": 1})
    scene = scenes.create_scene(operator, "top", tool="stock")
    card = "def transform(data):\n    return {'blocks': [{'type': 'text', 'text': 'drawn %d'}]}\n"
    releasing.release(operator, scene, scenes.save_version(operator, scene, card % 1).number)
    releasing.release(operator, scene, scenes.save_version(operator, scene, card % 2).number, Plan(percent=50))
    turn = Asked(text="Stock", action={"tool": "stock"})
    with leaving_only_traces():
        assert judged(again(turn, turn), must_contain=["drawn"])


@pytest.mark.parametrize("question", ["记住我的目标ROI是3", "ROI连续3天低于2时提醒我", "每天早上7点给我发早报"])
def test_a_change_that_needs_no_confirmation_is_held_back_and_unscored(again, ask, question):
    ask("你好")
    with leaving_only_traces():
        replayed = again(question)
    assert (replayed.was_held_back, judged(replayed, must_contain=["3"])) == (True, None)


def test_an_inspection_stores_no_findings(advertiser, account, ask):
    ask("你好")
    with leaving_only_traces():
        replayed = replay(advertiser, ["帮我巡检一下账户"], account.id, account.today())
    assert judged(replayed, tools=["inspect_account"])


def test_a_model_costs_what_it_costs_and_a_spent_budget_is_no_failure(again, llm, monkeypatch):
    llm.play(reply("你好"))
    assert judged(again("讲个笑话吧"), route="policy")
    assert Usage.objects.get().prompt_tokens
    monkeypatch.setattr(usage, "is_spent", lambda models: True)
    assert judged(again("讲个笑话吧")) is None


def test_an_asker_who_lost_the_account_or_is_disabled_is_unscored(again, advertiser, operator, account):
    ads.revoke(operator, account, advertiser)
    assert "no longer has it" in score(Expectation(), again("上周花费"))[0].reason
    Member.objects.filter(id=advertiser.id).update(is_active=False)
    [found] = score(Expectation(must_contain=["1"]), again("上周花费"))
    assert (found.passed, "disabled" in found.reason) == (None, True)


def test_any_version_of_the_configuration_serves_an_advertiser(again, operator):
    version = save_version(operator, {"tools": {"excluded": ["query_reports"]}}, based_on=0)
    assert [judged(again("上周花费", configuration=each)) for each in (0, version.number)] == [True, False]


def test_recorded_data_outlives_restated_and_undone_imports_but_not_a_broken_word(again, advertiser, operator, account):
    synonym = add_synonym(operator, "烧掉的银子", "花费")
    set_target_roi(advertiser, account, "3")
    case = make_case(advertiser, "上周Tents烧掉的银子", account=account, today=TODAY)
    expectation = Expectation(must_contain=["140"])
    item = actions.add_case(actions.regression_set(advertiser.organisation), case, expectation, operator)

    def passes():
        return verdict(score(expectation, replay_item(item, None, TODAY)))

    load_report(account, campaign_report().replace(",40,20,", ",40,25,"))
    assert (spend(replay_case(case)), passes()) == ([175], True)
    for source in Import.objects.all():
        ads.undo(advertiser, source)
    set_target_roi(advertiser, account, "5")
    assert (judged(replay_case(case)), passes()) == (False, True)
    # A question that was never asked at the time is answered from the same rows.
    assert spend(again("上周花费最高的关键词", recorded=item.recording)) == [84]
    account.recording = item.recording
    assert goals_of(account).target_roi == 3
    delete_synonym(operator, synonym)
    assert passes() is False


def test_recordings_share_unchanged_reports_and_go_when_unused(advertiser, account):
    first = record(account)
    assert (record(account), RecordedFigure.objects.count()) == (first, 63)
    load_report(
        account, "日期,场景名字,计划名字,展现量,点击量,花费,总成交金额,总成交笔数\n2026-03-16,Search,Tents,9,3,2,1,1"
    )
    assert (record(account) != first, RecordedFigure.objects.count()) == (True, 64)
    Recording.objects.exclude(id=first.id).update(created_at=timezone.now() - 2 * tasks.SPARED)
    tasks.sweep()
    assert (Recording.objects.get(), RecordedReport.objects.count(), RecordedFigure.objects.count()) == (first, 2, 63)
    execute(delete_account(advertiser, AdAccount.objects.get()).id)
    assert not RecordedReport.objects.all()


def test_replays_neither_use_nor_meet_the_askers_rate_of_model_turns(again, llm, operator):
    number = save_version(operator, {"guards": {"model_turns_a_minute": 1}}, 0).number
    llm.play(*[reply("They float.")] * 2)
    assert [again("Tell me about boats", configuration=number).text for _ in range(2)] == ["They float."] * 2
    assert not ModelTurn.objects.exists()
