from datetime import date

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from apps.ads.models import AdAccount
from apps.core.errors import Problem
from apps.evaluation.cases import grouping
from apps.evaluation.cases.keeping import keep_conversation
from apps.evaluation.cases.masking import mask
from apps.evaluation.cases.models import Case, Reason
from apps.traces.models import Origin, Trace

# Sent with `case` and `is_new`, inside the transaction that makes it or gives it a further reason.
returned = Signal()


@transaction.atomic
def return_case(trace: Trace, *reasons: Reason) -> Case:
    """A trace has one case, which gathers its reasons."""
    if trace.origin != Origin.TURN:
        raise Problem(_("Only a question that somebody asked can become a case."))
    # The lock makes a rating and the sweep take turns, and keeps retention away.
    list(Trace.objects.filter(id=trace.id).select_for_update(no_key=True).values_list("id"))
    found = Case.objects.filter(trace=trace).first()
    case = found or new_case(trace)
    every = [each.value for each in Reason if each in reasons or each in case.reasons]
    if not found or every != case.reasons:
        case.reasons = every
        case.save(force_insert=not found, update_fields=["reasons"] if found else None)
        returned.send(Case, case=case, is_new=not found)
    return case


def new_case(trace: Trace) -> Case:
    context, question = trace.context, mask(trace.input)
    return Case(
        organisation_id=trace.organisation_id,
        trace=trace,
        asker_id=trace.member_id,
        account=AdAccount.objects.filter(id=context.get("account_id")).first(),
        today=date.fromisoformat(context["today"]) if context.get("today") else trace.created_at.date(),
        language=context.get("language", ""),
        question=trace.input,
        answer=trace.answer,
        masked_question=question,
        masked_answer=mask(trace.answer),
        status=trace.status,
        route=trace.route,
        versions=trace.versions,
        turn_ids=keep_conversation(trace),
        group=grouping.join(trace.organisation_id, question),
    )
