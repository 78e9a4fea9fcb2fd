"""What each role may read of cases."""

from copy import copy

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.accounts.models import Member, Role
from apps.core.errors import TooLarge
from apps.core.punctuation import commas
from apps.core.sheets import Heading, Sheet
from apps.evaluation.cases.masking import mask
from apps.evaluation.cases.models import Case
from apps.evaluation.cases.pieces import Pieces
from apps.traces.disclosure import steps_for
from apps.traces.models import Step, Trace

STAFF = (Role.ANNOTATOR, Role.OPERATOR)
MOST_EXPORTED = 20_000


def searched(viewer: Member) -> list[str]:
    """An annotator searches what they see, or a search would confirm a guess at what is masked."""
    return ["question", "answer"] if viewer.is_operator else ["masked_question", "masked_answer"]


def words_for(viewer: Member, case: Case) -> tuple[str, str]:
    return (case.question, case.answer) if viewer.is_operator else (case.masked_question, case.masked_answer)


def trace_for(viewer: Member, case: Case) -> tuple[Trace, list[Step]]:
    """Masked for an annotator, and as for the asker without prompts."""
    trace, steps = copy(case.trace), steps_for(viewer, case.trace)
    if viewer.is_operator:
        return trace, steps
    trace.input, trace.answer = words_for(viewer, case)
    pieces = Pieces(case.question, *(turn.input for turn in case.conversation))
    for step in steps:
        for name in ("name", "label", "input", "output", "error"):
            setattr(step, name, pieces.hide(mask(getattr(step, name)), are_terms=name in ("input", "output")))
    return trace, steps


def sheet_for(viewer: Member, cases: QuerySet[Case]) -> Sheet:
    found = list(cases.select_related("group")[: MOST_EXPORTED + 1])
    if len(found) > MOST_EXPORTED:
        raise TooLarge(
            _("At most %(limit)d cases can be exported at once. Narrow the list.") % {"limit": MOST_EXPORTED}
        )
    labels = ["ID", _("Time"), _("Question"), _("Answer"), _("Came back as"), _("Outcome"), _("Route")]
    labels += [_("Group"), _("Cases"), _("Trace ID")]
    rows: list[list[str | int]] = [
        [
            str(case.id),
            case.created_at.isoformat(timespec="seconds"),
            *words_for(viewer, case),
            commas(case.reason_labels),
            case.get_status_display(),
            case.get_route_display(),
            case.group.question,
            case.group.count,
            str(case.trace_id),
        ]
        for case in found
    ]
    return Sheet([Heading(label) for label in labels], rows)
