from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from apps.evaluation.labels.actions import label_case
from apps.evaluation.labels.judgement import Judgement
from apps.tickets import actions
from apps.tickets.models import Attempt, Kind, Priority, Rules, State, Ticket
from tests.evaluation.cases.making import make_case

BOARD = {"HX-Request": "true", "HX-Target": "board"}


@pytest.fixture
def page(scoped, browser, operator):
    return browser(operator)


@pytest.fixture
def ticket(scoped, operator):
    return actions.open_ticket(operator, "<b>Invoices</b> take how long")


def do(page, ticket, deed, **fields):
    response = page.post(ticket.get_absolute_url(), {"do": deed, **fields}, follow=True)
    ticket.refresh_from_db()
    return response


def labelled(asker, annotator, question, **said):
    label = label_case(annotator, make_case(asker, question), Judgement(verdict="bad", **said))
    return Ticket.objects.get(id=label.ticket_id)


def numbers(page, **asked):
    return [each.number for each in page.get("/tickets/list/", asked).context["page"]]


def test_a_card_goes_through_the_columns_and_back(page, ticket, operator):
    def move(to):
        response = page.post(f"/tickets/{ticket.id}/move/", {"to": to}, headers=BOARD)
        return [lane.state for lane in response.context["lanes"] if lane.tickets]

    assert [move(to) for to in ("in_progress", "resolved", "open")] == [["in_progress"], ["resolved"], ["open"]]
    assert Ticket.objects.values_list("owner", "reopenings").get() == (operator.id, 1)
    assert page.post(f"/tickets/{ticket.id}/move/", {"to": "judging"}, headers=BOARD).status_code == 400
    assert "&lt;b&gt;Invoices" in page.get("/tickets/").text


def test_a_refused_card_opens_its_page_which_says_why_until_it_is_overridden(page, advertiser, annotator):
    ticket = labelled(advertiser, annotator, "发票多久能开出来", must_contain=["15个工作日"])
    moved = page.post(f"/tickets/{ticket.id}/move/", {"to": "resolved"}, headers=BOARD)
    shown = page.get(moved.headers["HX-Redirect"])
    (evidence,) = shown.context["evidence"]
    assert "Cases that still fail: 1." in shown.text
    assert "15个工作日" in evidence.replay.reason
    assert evidence.replayed[0].html in shown.text

    assert "data-opened" in do(page, ticket, "override", reason=" ").text
    assert ticket.state == State.OPEN
    assert (
        "Resolved by override: Finance wrote to them"
        in do(page, ticket, "override", reason="Finance wrote to them").text
    )
    assert advertiser.due_popups().count() == 1
    assert "Not resolved.</strong>" not in do(page, ticket, "reopen").text


def test_the_list_finds_by_number_words_owner_and_lateness_and_acts_in_bulk(page, ticket, operator):
    late = actions.open_ticket(operator, "Refunds", priority=Priority.HIGH)
    Ticket.objects.filter(id=late.id).update(deadline=timezone.now() - timedelta(minutes=1))
    page.post("/tickets/list/", {"bulk": "take", "ids": [ticket.id]})
    asked = [
        {},
        {"q": "#2"},
        {"q": "invoices"},
        {"owner": "me"},
        {"owner": "none"},
        {"state": "overdue"},
        {"priority": 3},
    ]
    assert [numbers(page, **each) for each in asked] == [[2, 1], [2], [1], [1], [2], [2], [2]]
    assert numbers(page, sort="asker_count", state="unfinished", owner=operator.id) == [1]
    assert page.get("/tickets/", {"q": "refunds"}).text.count(">Overdue</span>") == 1


@pytest.mark.parametrize("path", ["", "list/", "review/"])
def test_more_tickets_take_no_more_queries(page, operator, path):
    def queries():
        for kind in Kind:
            actions.open_ticket(operator, "Refunds", kind, owner=operator)
        with CaptureQueriesContext(connection) as made:
            page.get(f"/tickets/{path}")
        return len(made)

    assert queries() == queries()


def test_a_stale_page_changes_only_what_was_changed_on_it(page, ticket, operator):
    was = {f"was_{name}": value for name, value in page.get(ticket.get_absolute_url()).context["was"].items()}
    actions.edit(operator, ticket, owner=operator)
    do(page, ticket, "properties", owner="", priority=4, kind="fault", **was)
    assert (ticket.owner, ticket.priority) == (operator, Priority.URGENT)


def test_a_deadline_is_typed_in_the_organisations_zone(page, ticket):
    year = timezone.now().year + 2
    assert f'value="{year}-05-01T09:30"' in do(page, ticket, "deadline", deadline=f"{year}-05-01T09:30").text
    assert ticket.deadline == datetime(year, 5, 1, 1, 30, tzinfo=UTC)
    refused = do(page, ticket, "deadline", deadline="2001-05-01T09:30").text
    assert "next five years" in refused
    assert 'value="2001-05-01T09:30"' in refused


def test_a_case_opens_a_ticket_that_is_commented_on_and_merged(page, ticket, advertiser):
    case = make_case(advertiser, "退款打给13812345678了吗")
    form = page.get("/tickets/new/", {"case": case.id}).context["form"]
    assert "13812345678" not in form["title"].value()
    given = {"title": "Refunds", "kind": "fault", "priority": 2}
    assert "No case has this ID" in page.post("/tickets/new/", given | {"case": "12"}).text
    new = page.post("/tickets/new/", given | {"case": case.get_absolute_url()}, follow=True).context["ticket"]
    assert "&lt;i&gt;Seen" in do(page, new, "comment", text="<i>Seen").text
    assert "No ticket has this number" in do(page, new, "merge", into="1 more thing").text
    assert do(page, new, "merge", into=str(ticket)).context["ticket"].case_count == 1
    assert ticket.get_absolute_url() in page.get(case.get_absolute_url()).text
    assert do(page, ticket, "unlink", case=case.id).context["ticket"].case_count == 0


def test_the_review_ranks_by_askers_and_decides(page, advertiser, colleague, annotator):
    video, budget, mail = "帮我剪一条短视频", "自动调整明天的预算", "给买家群发邮件"
    asked = [(advertiser, video), (advertiser, video), (advertiser, budget), (colleague, budget), (colleague, mail)]
    for asker, question in asked:
        labelled(asker, annotator, question, category="missing_ability")
    ranked = list(page.get("/tickets/review/").context["page"])
    assert [each.title for each in ranked] == [budget, video, mail]
    for ticket, deed in zip(ranked, ("accept", "defer", "decline"), strict=True):
        review = do(page, ticket, deed, review="", reason="Not ours")
    assert [each.state for each in ranked] == [State.OPEN, State.DEFERRED, State.DECLINED]
    assert (list(review.context["page"]), list(review.context["deferred"])) == ([], [ranked[1]])


def test_the_page_is_told_when_an_attempt_has_ended(page, ticket):
    attempt = ticket.attempts.create(organisation_id=ticket.organisation_id, outcome=Attempt.Outcome.JUDGING)
    url = f"/tickets/{ticket.id}/standing/?shown=judging"
    assert "HX-Trigger" not in page.get(url).headers
    attempt.outcome = Attempt.Outcome.REFUSED
    attempt.save()
    assert "ticket:changed" in page.get(url).headers["HX-Trigger"]


def test_settings_move_deadlines_and_choose_digests(page, ticket, operator):
    shown = {field.name: field.value() or "" for field in page.get("/tickets/settings/").context["form"]}
    given = shown | {"do": "rules", "escalate_hours": 0, "review_weekday": 4, "default_owner_id": operator.id}
    assert page.post("/tickets/settings/", given | {"normal_hours": 0}).context["form"].errors.keys() == {
        "normal_hours"
    }
    page.post("/tickets/settings/", given | {"normal_hours": 48})
    page.post("/tickets/settings/", {"do": "digests", "weekly": "on"})
    ticket.refresh_from_db()
    own, rules = actions.subscription_of(operator), Rules.of(operator.organisation_id)
    assert ticket.deadline - ticket.started_at == timedelta(hours=48)
    assert (rules.default_owner, rules.review_weekday, own.daily, own.weekly) == (operator, 4, False, True)
