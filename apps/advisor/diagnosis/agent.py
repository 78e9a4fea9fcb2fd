"""From "why did ROI fall?" to a diagnosis."""

from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.ads.language.wording import period_words
from apps.ads.models import AdAccount
from apps.ads.query.names import Named
from apps.ads.query.spec import Key
from apps.advisor.advice.answering import answer, button, question_for, remembering, understands
from apps.advisor.advice.figures import only
from apps.advisor.advice.intent import Discussed, Intent
from apps.advisor.advice.subject import Subject
from apps.advisor.diagnosis.card import blocks_for
from apps.advisor.diagnosis.result import SCHEMA, Diagnosis
from apps.advisor.diagnosis.tools import DIAGNOSE_TOOL, USUAL_DAYS
from apps.advisor.wording import worded
from apps.agents.controller import Agent
from apps.agents.envelope import Reply, Request, success
from apps.agents.knowledge.agent import call
from apps.cards.blocks import Buttons, Question, Text
from apps.tools.agents import ADVISOR
from apps.traces.recorder import Steps


def diagnose(request: Request, account: AdAccount, intent: Intent, subject: Subject) -> Steps[Reply]:
    catalog, entity = intent.asked.catalog, subject.entity
    output = yield from call(
        request,
        DIAGNOSE_TOOL,
        metric=subject.metric.value,
        period=subject.period.model_dump(mode="json") if subject.period else None,
        against=subject.against.model_dump(mode="json") if subject.against else None,
        filters=[each.model_dump(mode="json", exclude_defaults=True) for each in only(entity)],
        direction=None if subject.rose is None else "up" if subject.rose else "down",
    )
    found = Diagnosis.model_validate(output)
    blocks = blocks_for(found, request.context.member, account)
    if not subject.period:
        note = _("You named no period, so I took the latest days that have figures: %(period)s.")
        blocks.insert(1, Text(text=note % {"period": period_words(found.period)}, tone="note"))
    # What "this plan" will mean.
    leader = entity or catalog.names.by_id.get((found.rows[0].campaign_id if found.rows else None) or -1)
    subject = replace(subject, period=found.period)
    questions = next_questions(intent, subject, leader if found.significant else None)
    if not found.significant and found.period.days < USUAL_DAYS:
        # A day or two seldom shows what a week does.
        questions.insert(0, button(_("Diagnose the last week"), "diagnosis", subject.metric, entity, catalog))
    blocks.append(Buttons(items=questions))
    rows: list[Key] = [{leader.dimension: leader.id}] if leader else []
    discussed = Discussed.after(
        "diagnosis", found.metric, found.period, rows, entity.id if entity else None, subject.against
    )
    reply = success("diagnosis", output, SCHEMA, blocks)
    reply = remembering(request, reply, discussed, question_for("diagnosis", subject, catalog))
    return (yield from worded(request, reply, DIAGNOSE_TOOL))


def next_questions(intent: Intent, subject: Subject, leader: Named | None) -> list[Question]:
    """The other metrics that the question named, the plan that explains most, and what to do."""
    catalog = intent.asked.catalog
    others = [
        (str(each.label), replace(subject, metric=each)) for each in intent.asked.metrics if each != subject.metric
    ]
    if leader and not subject.entity:
        others.append((_("“%(name)s”") % {"name": leader.name}, replace(subject, entity=leader)))
    return [
        *(
            Question(label=_("Diagnose %(subject)s") % {"subject": label}, ask=question_for("diagnosis", each, catalog))
            for label, each in others
        ),
        button(_("How can I improve?"), "advice", subject.metric, subject.entity, catalog),
    ]


AGENT = Agent(
    "diagnosis",
    rank=8,
    tag=ADVISOR,
    run=partial(answer, diagnose),
    understands=partial(understands, "diagnosis"),
    is_selective=True,
    label=gettext_lazy("Diagnosis agent"),
    description=gettext_lazy("Whether a figure really moved, and which campaigns and factors moved it."),
)
