from datetime import date
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.core.errors import Problem
from apps.core.unused import unused
from apps.evaluation.cases import grouping
from apps.evaluation.cases.keeping import keep_conversation
from apps.evaluation.cases.masking import mask
from apps.evaluation.cases.models import Case, CaseSettings, FrozenTurn, Reason
from apps.evaluation.cases.pieces import Pieces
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
    grouping.take_turns(f"asker:{trace.member_id}")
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
        masked_answer=Pieces(trace.input).hide(mask(trace.answer)),
        status=trace.status,
        route=trace.route,
        versions=trace.versions,
        turn_ids=keep_conversation(trace),
        group=grouping.join(trace.organisation_id, question),
    )


@transaction.atomic
def take_back(trace: Trace, reason: Reason) -> None:
    """A case left with no reason goes, unless a label, a dataset or anything else uses it."""
    grouping.take_turns(f"asker:{trace.member_id}")
    if not (case := Case.objects.filter(trace=trace, reasons__contains=[reason]).select_for_update().first()):
        return
    case.reasons.remove(reason)
    case.save(update_fields=["reasons"])
    if case.reasons or not unused(Case.objects.filter(id=case.id), apart_from={"screenshot"}).delete()[0]:
        return
    grouping.leave(case.group_id)
    sharing = Case.objects.filter(asker=case.asker_id, turn_ids__overlap=case.turn_ids)
    needed = {each for ids in sharing.values_list("turn_ids", flat=True) for each in ids}
    FrozenTurn.objects.filter(id__in=set(case.turn_ids) - needed).delete()


@transaction.atomic
def add(by: Member, trace: Trace) -> Case:
    case = return_case(trace, Reason.ADDED)
    audit.record(by, "case.add", case)
    return case


def settings_of(organisation_id: UUID) -> CaseSettings:
    return CaseSettings.objects.get_or_create(organisation_id=organisation_id)[0]


@transaction.atomic
def choose(by: Member, slow_seconds: float, sample_percent: float) -> CaseSettings:
    settings = settings_of(by.organisation_id)
    settings.slow_seconds, settings.sample_percent = slow_seconds, sample_percent
    settings.clean_fields(exclude=["swept_until"])
    settings.save(update_fields=["slow_seconds", "sample_percent"])
    audit.record(by, "case_settings.change", by.organisation, slow_seconds=slow_seconds, sample_percent=sample_percent)
    return settings
