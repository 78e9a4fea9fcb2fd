from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module
from threading import Barrier

import pytest
from django.db import connection
from django_scopes import scope

from apps.core.errors import Conflict
from apps.tickets import actions
from apps.tickets.models import Kind, Priority, State, Ticket
from tests.evaluation.cases.making import make_case
from tests.tickets.helpers import FACT, QUESTION, fresh, label, popups, teach

pytestmark = pytest.mark.usefixtures("scoped")
WISH = {"category": "missing_ability"}


def test_a_fault_has_a_day_and_gathers_its_like_before_and_after(operator, annotator, advertiser, colleague):
    make_case(colleague)
    ticket = label(annotator, make_case(advertiser))
    assert (ticket.number, ticket.state, ticket.deadline - ticket.started_at) == (1, State.OPEN, timedelta(days=1))
    assert ticket.asker_count == 2
    assert label(annotator, make_case(advertiser, f"{QUESTION}？")) == ticket
    make_case(operator)
    assert (fresh(ticket).asker_count, fresh(ticket).case_count) == (3, 4)
    assert label(annotator, make_case(advertiser, "怎么修改日预算")).number == 2


def test_requests_are_ranked_by_people_and_not_by_cases(annotator, advertiser, colleague):
    for _ in range(3):
        loud = label(annotator, make_case(advertiser, "帮我剪一段视频"), **WISH)
    wanted = label(annotator, make_case(advertiser, "能不能投放海外广告"), **WISH)
    make_case(colleague, "能不能投放海外广告")
    assert list(Ticket.ranked_requests()) == [wanted, loud]
    assert (wanted.state, wanted.deadline) == (State.PROPOSED, None)


def test_the_count_of_askers_follows_a_merger_and_an_unlinking(operator, annotator, advertiser, colleague):
    kept = label(annotator, make_case(advertiser, "帮我剪一段视频"), **WISH)
    merged = label(annotator, theirs := make_case(colleague, "能不能投放海外广告"), **WISH)
    actions.merge(operator, merged, kept)
    assert (fresh(kept).asker_count, fresh(merged).asker_count) == (2, 0)
    actions.unlink(operator, kept, theirs)
    assert fresh(kept).asker_count == 1


def test_the_migration_counts_the_askers_of_earlier_tickets(operator, annotator, advertiser, colleague):
    for asker in (advertiser, advertiser, colleague):
        label(annotator, make_case(asker))
    actions.open_ticket(operator, "With no case", Kind.REQUEST)
    Ticket.objects.update(asker_count=0)
    *_schema, filling = import_module("apps.tickets.migrations.0002_asker_count").Migration.operations
    with connection.cursor() as cursor:
        cursor.execute(filling.sql)
    assert list(Ticket.objects.order_by("number").values_list("asker_count", flat=True)) == [2, 0]


def test_a_declined_request_returns_only_for_somebody_new(operator, annotator, advertiser, colleague):
    ticket = label(annotator, make_case(advertiser), **WISH)
    actions.decline(operator, ticket, "Not ours")
    assert label(annotator, make_case(advertiser), **WISH).state == State.DECLINED
    again = label(annotator, make_case(colleague), **WISH)
    assert (again, again.state, again.asker_count) == (ticket, State.PROPOSED, 2)
    actions.accept(operator, ticket)
    assert ticket.deadline - ticket.started_at == timedelta(days=14)


def test_a_corrected_label_updates_moves_or_unlinks(annotator, advertiser, colleague):
    case, _alike = make_case(advertiser), make_case(colleague)
    fault = label(annotator, case, must_contain=["三天"])
    assert label(annotator, case, must_contain=[FACT]) == fault
    assert fault.links.get(case=case).expectation == {"must_contain": [FACT]}
    request = label(annotator, case, **WISH)
    assert (fresh(fault).state, request.kind, request.asker_count) == (State.CANCELLED, Kind.REQUEST, 2)
    assert label(annotator, case, "good") is None
    assert fresh(request).state == State.CANCELLED


def test_a_late_label_reopens_only_if_it_asks_for_more(operator, annotator, advertiser, colleague):
    ticket, late = label(annotator, make_case(advertiser), must_contain=[FACT]), make_case(colleague)
    teach(operator)
    actions.resolve(operator, ticket)
    assert label(annotator, late, must_contain=[FACT]).state == State.RESOLVED
    assert label(annotator, late, must_contain=["开出"]).state == State.OPEN
    actions.resolve(operator, ticket)
    assert len(popups(colleague)) == 1


def test_merging_keeps_the_cases_and_the_urgency_and_an_unlinked_case_stays_out(
    operator, annotator, advertiser, colleague
):
    case, alike = make_case(advertiser), make_case(colleague)
    first, second = label(annotator, case), label(annotator, make_case(advertiser, "开票要等几天"))
    with pytest.raises(Conflict, match="#1"):
        actions.link(operator, second, case)
    actions.edit(operator, first, priority=Priority.URGENT)
    actions.merge(operator, first, second)
    assert (first.state, second.priority, second.deadline) == (State.MERGED, Priority.URGENT, first.deadline)
    actions.unlink(operator, second, alike)
    joined = label(annotator, make_case(advertiser))
    assert (joined, joined.case_count, joined.asker_count) == (second, 3, 1)


@pytest.mark.django_db(transaction=True)
def test_labels_and_resolves_at_once_make_one_ticket_and_one_pop_up(scoped, operator, annotator, advertiser, colleague):
    barrier = Barrier(2)

    def together(work, *arguments):
        def run(argument):
            with scope(organisation=scoped):
                barrier.wait()
                try:
                    return work(argument)
                finally:
                    connection.close()

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(run, arguments))

    pairs = (operator, make_case(advertiser)), (annotator, make_case(colleague))
    tickets = together(lambda pair: label(*pair, must_contain=[FACT]), *pairs)
    assert tickets == [Ticket.objects.get()] * 2
    teach(operator)
    attempts = together(lambda ticket: actions.resolve(operator, ticket), *tickets)
    assert [each.outcome for each in attempts] == ["resolved"] * 2
    assert (len(popups(advertiser)), len(popups(colleague))) == (1, 1)
