from datetime import date

import pytest
from pydantic import ValidationError

from apps.core.errors import Problem
from apps.tools import tool as tools
from apps.tools.plans import AssertionBroken, Plan, recorded, run
from apps.tools.references import BrokenReference, reference
from apps.tools.tool import Context, built_in
from apps.traces.models import Trace
from apps.traces.recorder import Recorder


def live(tool, arguments):
    return tool.run(arguments, Context(member=None, today=date(2025, 3, 10)))


@pytest.fixture(autouse=True)
def deposits(monkeypatch, scoped):
    """Registers a tool that adds to a balance, and gives the amounts that it was really run with."""
    monkeypatch.setattr(tools, "BUILT_IN", {})
    amounts = []

    @built_in("deposit", "Depositing", writes=True)
    def deposit(context: Context, amount: int) -> dict[str, int]:
        if amount < 0:
            raise Problem("That is a withdrawal.")
        if amount == 0:
            raise RuntimeError("a private detail")
        amounts.append(amount)
        return {"balance": sum(amounts)}

    return amounts


def call(id, amount):
    return {"type": "call", "id": id, "tool": "deposit", "arguments": {"amount": amount}}


def start(steps, known, caller=live, recorder=None):
    return run(Plan(steps=steps).steps, known, caller, recorder or Recorder())


def outputs(steps, caller=live, recorder=None, **known):
    list(start(steps, known, caller, recorder))
    return known


def stored(recorder, member):
    trace = Trace(organisation=member.organisation, member=member, input="deposit", status="success")
    recorder.store(trace)
    return trace


def test_a_step_uses_slots_and_earlier_outputs_and_is_recorded_with_their_values():
    recorder = Recorder()
    steps = [call("a", reference("slot")), call("b", reference("a.balance"))]
    assert outputs(steps, recorder=recorder, slot=5)["b"] == {"balance": 10}
    assert [(step.input, step.output["balance"]) for step in recorder.steps] == [({"amount": 5}, n) for n in (5, 10)]


def test_a_step_is_announced_before_it_runs_and_can_be_stopped_there(deposits):
    recorder = Recorder()
    running = start([call("a", 1)], {}, recorder=recorder)
    assert next(running).label == "Depositing"
    running.close()
    assert (deposits, recorder.steps[0].status) == ([], "stopped")


@pytest.mark.parametrize(
    ("path", "operator", "right", "taken"),
    [
        ("rows.0.roi", ">", 1, "then"),
        ("rows.0.roi", "<=", 1, "otherwise"),
        ("rows.0.roi", "==", reference("rows.0.roi"), "then"),
        ("rows.1.roi", "<", 1, "otherwise"),
        ("rows.1.roi", ">=", 1, "otherwise"),
        ("rows.2.roi", "present", None, "then"),
        ("rows.1.roi", "present", None, "otherwise"),
        ("rows.5:", "present", None, "otherwise"),
        ("rows.5", "present", None, "otherwise"),
        ("unfilled_slot", "present", None, "otherwise"),
    ],
)
def test_a_branch_runs_one_side(path, operator, right, taken):
    test = {"left": reference(path), "operator": operator, "right": right}
    branch = {"type": "branch", "test": test, "then": [call("then", 1)], "otherwise": [call("otherwise", 1)]}
    assert list(outputs([branch], rows=[{"roi": 2}, {"roi": None}, {"roi": 0}])) == ["rows", taken]


def test_comparing_with_an_unknown_name_is_an_error_and_not_a_no():
    with pytest.raises(BrokenReference):
        outputs([{"type": "branch", "test": {"left": reference("typo"), "operator": ">", "right": 1}}])


def test_a_broken_assertion_stops_the_plan_and_keeps_what_was_learnt():
    def at_least(bound):
        test = {"left": reference("a.balance"), "operator": ">=", "right": bound}
        return {"type": "assert", "test": test, "message": f"Under {bound}."}

    known = {}
    with pytest.raises(AssertionBroken, match="Under 6"):
        list(start([call("a", 5), at_least(5), at_least(6), call("b", 1)], known))
    assert known == {"a": {"balance": 5}}


@pytest.mark.parametrize(
    ("amount", "status", "error"), [(-1, "unsupported", "That is a withdrawal."), (0, "failed", "RuntimeError")]
)
def test_a_refusal_is_recorded_in_full_and_a_fault_by_its_kind_only(amount, status, error):
    recorder = Recorder()
    with pytest.raises((Problem, RuntimeError)):
        outputs([call("a", amount)], recorder=recorder)
    assert (recorder.steps[0].status, recorder.steps[0].error) == (status, error)


@pytest.mark.parametrize("step", [call("a.b", 1), call("a", 1) | {"argument": {}}, {"type": "loop"}])
def test_a_malformed_plan_is_refused(step):
    with pytest.raises(ValidationError):
        Plan(steps=[step])


def test_a_replay_answers_each_call_in_turn_and_runs_no_tool(advertiser, scoped, deposits):
    steps, recorder = [call("a", 5), call("b", 5), call("c", reference("b.balance"))], Recorder()
    first = outputs(steps, recorder=recorder)
    assert outputs(steps, recorded(stored(recorder, advertiser))) == first
    assert deposits == [5, 5, 10]


def test_a_replay_repeats_a_refusal_and_refuses_a_call_never_made(advertiser, scoped):
    recorder = Recorder()
    with pytest.raises(Problem):
        outputs([call("a", -1)], recorder=recorder)
    replay = recorded(stored(recorder, advertiser))
    with pytest.raises(Problem, match="That is a withdrawal"):
        outputs([call("a", -1)], replay)
    with pytest.raises(Problem, match="no such call of deposit"):
        outputs([call("a", 2)], replay)
