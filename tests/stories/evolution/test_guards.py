"""Data unlike that of every confirmed case gets the right answer or a hand-over."""

from datetime import date

import pytest

from tests.loopback import Reply


@pytest.fixture
def learn(teacher, make):
    """Teaches pairs of an output and its reply. Gives the story's answer to another output, or None for a hand-over."""
    parameters = {"type": "object", "properties": {"kiosk": {"type": "string"}}, "required": ["kiosk"]}
    http = {"url": f"{teacher.server.url}/kiosk"}
    make("get_kiosk", description="Reads a kiosk", http=http, parameters=parameters, positive=["kiosk doing lately"])

    def answer(output):
        teacher.server.routes["/kiosk"] = Reply(output)
        turn = teacher.ask("How is kiosk K9000 doing, and why?", ("reply", {"text": "Let me see."}))
        return turn.answer.splitlines()[0] if turn.route == "story" else None

    def teach(cases):
        for number, (output, reply) in enumerate(cases, 7001):
            teacher.server.routes["/kiosk"] = Reply(output)
            calls = [("get_kiosk", {"kiosk": f"K{number}"})]
            teacher.confirm(f"How is kiosk K{number} doing, and why?", calls, reply)
        teacher.learn()
        return answer

    return teach


def test_a_field_that_was_always_empty_hands_over_when_it_is_not(learn):
    calm = {"recall": None, "alerts": [], "faults": 0}
    answer = learn((calm | {"months": each}, f"It has {each} months of cover.") for each in range(11, 16))
    assert answer(calm | {"months": 40}) == "It has 40 months of cover."
    for change in ({"recall": {"why": "fire"}}, {"alerts": ["stolen"]}, {"faults": 2}):
        assert answer(calm | change | {"months": 12}) is None


def test_a_judgement_of_a_figure_sent_as_text_holds_within_those_seen_and_above_its_limit(learn):
    seen = zip(("310.50", "420.25", "505.75", "640.10", "880.40"), (100, 300, 200, 150, 250), strict=True)
    answer = learn(({"cash": cash, "floor": floor}, f"It holds {cash}, which is enough.") for cash, floor in seen)
    assert answer({"cash": "500.20", "floor": 200}) == "It holds 500.20, which is enough."
    assert answer({"cash": "3.20", "floor": 1}) is None
    assert answer({"cash": "500.20", "floor": 700}) is None


def rated(jams, sales):
    verdict = "too high" if jams / sales > 0.05 else "normal"
    return {"jams": jams, "sales": sales}, f"Its jam rate is {jams / sales:.1%}, which is {verdict}."


def test_a_judgement_of_a_rate_holds_within_the_rates_seen(learn):
    answer = learn(rated(*each) for each in ((7, 410), (90, 3100), (33, 1400), (52, 2700), (19, 630)))
    assert answer(rated(200, 9000)[0]) == rated(200, 9000)[1]
    assert answer(rated(85, 450)[0]) is None


def test_a_branch_on_a_rate(learn):
    answer = learn(rated(*each) for each in ((7, 410), (90, 3100), (33, 1400), (21, 170), (80, 930), (45, 420)))
    for output, reply in (rated(200, 9000), rated(9, 40)):
        assert answer(output) == reply
    assert answer(rated(51, 1000)[0]) is None
    assert answer({"jams": 0, "sales": 0}) is None


def test_a_side_holds_only_where_every_test_that_parts_the_cases_agrees(learn):
    def case(cups, floor):
        return {"cups": cups, "floor": floor}, f"It has {cups} cups. " + ("Relax." if cups > floor else "Refill it.")

    answer = learn(case(*each) for each in ((12, 50), (25, 90), (31, 40), (140, 60), (220, 45), (300, 80)))
    for output, reply in (case(20, 70), case(250, 70)):
        assert answer(output) == reply
    assert answer(case(200, 500)[0]) is None
    assert answer(case(20, 5)[0]) is None


def test_a_reply_about_the_only_row_rests_on_its_status_and_on_there_being_no_other(learn):
    def visit(days, status="booked"):
        return {"status": status, "days": days}

    answer = learn(({"visits": [visit(each)]}, f"The engineer comes in {each} days.") for each in range(3, 8))
    assert answer({"visits": [visit(12)]}) == "The engineer comes in 12 days."
    assert answer({"visits": [visit(4, "cancelled")]}) is None
    assert answer({"visits": [visit(4), visit(2)]}) is None


def test_a_periods_dates_do_not_run_into_the_id_before_them(teacher, make):
    properties = {each: {"type": "string"} for each in ("store", "start", "end")}
    http = {"url": f"{teacher.server.url}/returns"}
    make("returns", description="门店退货", http=http, parameters={"type": "object", "properties": properties})
    for number in range(311, 316):
        teacher.server.routes["/returns"] = Reply({"count": number - 290})
        calls = [("returns", {"store": f"MD{number}", "start": "2026-03-15", "end": "2026-03-15"})]
        reply = f"门店MD{number}昨天退货{number - 290}单。"
        teacher.confirm(f"门店MD{number}昨天的退货情况怎么样", calls, reply, today=date(2026, 3, 16))
    teacher.learn()
    assert "MD999 2026-03-15退货" in teacher.ask("门店MD999昨天的退货情况怎么样", today=date(2026, 3, 16)).answer
