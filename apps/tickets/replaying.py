"""Which of a ticket's cases are replayed, against what, and one replay."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from apps.ads.recordings.keeping import record
from apps.core.wordings import in_every_language
from apps.evaluation.cases.frozen import freeze_answer
from apps.evaluation.cases.models import Case, Reason
from apps.evaluation.datasets.replaying import replay_case
from apps.evaluation.scoring.expectation import Expectation
from apps.evaluation.scoring.scorers import score, verdict
from apps.tickets.ledger import masked
from apps.tickets.models import Attempt, Link, Replay, Ticket


@dataclass(frozen=True)
class Check:
    case: Case
    expectation: Expectation
    # It takes an annotator to say that it has passed.
    is_judged: bool


def checks_of(ticket: Ticket) -> list[Check]:
    """Of an asker's unlabelled near-duplicates on one account, only the latest is replayed."""
    links = list(ticket.links.select_related("case__asker", "case__account").order_by("case__created_at"))
    own = [own_check(each) for each in links if each.how != Link.How.ALIKE]
    leaders = {each.case.group_id: each for each in own if each.expectation.is_checkable}
    groups, covered = {each.case.group_id for each in own}, {voice(each.case) for each in own}
    alike = {voice(each.case): each.case for each in links if each.how == Link.How.ALIKE}
    return own + [
        Check(case, inherited(case, leaders.get(case.group_id)), is_judged=case.group_id not in groups)
        for key, case in alike.items()
        if key not in covered
    ]


def voice(case: Case) -> tuple[object, ...]:
    return case.group_id, case.asker_id, case.account_id


def own_check(link: Link) -> Check:
    expectation = Expectation.model_validate(link.expectation)
    # A run of a story that only crashed is mended once it is answered.
    needs_opinion = link.how != Link.How.SOURCE or Reason.RATED_DOWN in link.case.reasons
    return Check(link.case, expectation, needs_opinion and not expectation.is_checkable)


def inherited(case: Case, leader: Check | None) -> Expectation:
    """What is right for one account, day or conversation may be wrong for another, which need only be answered."""
    if not leader or len(case.turn_ids) > 1 or len(leader.case.turn_ids) > 1:
        return Expectation()
    is_same_data = case.account_id == leader.case.account_id and (
        not case.account_id or case.today == leader.case.today
    )
    return leader.expectation if is_same_data and case.language == leader.case.language else Expectation()


def outstanding(attempt: Attempt, checks: list[Check]) -> list[Check]:
    """Those that it has not replayed, or whose label has changed since."""
    done = dict(attempt.replays.values_list("case_id", "expectation"))
    return [each for each in checks if done.get(each.case.id) != each.expectation.stored()]


def replay(attempt: Attempt, check: Check) -> Replay:
    """Outside any transaction. The row is not saved."""
    case = check.case
    recording = record(case.account) if case.account else None
    replayed = replay_case(case, recorded=recording)
    passed, frozen = verdict(score(check.expectation, replayed)), None
    if replayed.envelope:
        frozen = freeze_answer(case.question, replayed.envelope.additionalOutput.card).masked().model_dump(mode="json")
    if not replayed.envelope:
        outcome = Replay.Outcome.SKIPPED
    elif passed is False:
        outcome = Replay.Outcome.FAILED
    elif passed is None or check.is_judged:
        outcome = Replay.Outcome.JUDGING
    else:
        outcome = Replay.Outcome.PASSED

    def why() -> str:
        reason = " ".join(dict.fromkeys(each.reason for each in score(check.expectation, replayed) if not each.passed))
        if outcome == Replay.Outcome.JUDGING and not reason:
            return _("The label has nothing that code can check.")
        return masked(reason)

    return Replay(
        organisation_id=attempt.organisation_id,
        attempt=attempt,
        case=case,
        expectation=check.expectation.stored(),
        outcome=outcome,
        question=case.masked_question,
        answer=masked(replayed.text),
        reasons=in_every_language(why),
        was_held_back=replayed.was_held_back,
        trace=replayed.trace,
        recording=recording,
        frozen=frozen,
    )
