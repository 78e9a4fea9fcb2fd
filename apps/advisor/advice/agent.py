"""The agents for "why no impressions?" and "how can I improve?"."""

from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.ads.models import AdAccount
from apps.ads.query.spec import Key
from apps.ads.vocabulary import Dimension, Metric
from apps.advisor.advice import delivery_card, improving_card
from apps.advisor.advice.answering import answer, button, question_for, remembering, understands
from apps.advisor.advice.delivery import WEEK, Delivery
from apps.advisor.advice.figures import ending
from apps.advisor.advice.improving import Improvement
from apps.advisor.advice.intent import Discussed, Intent
from apps.advisor.advice.subject import Subject, headline
from apps.advisor.advice.tools import DELIVERY_TOOL, IMPROVE_TOOL
from apps.advisor.wording import worded
from apps.agents.controller import Agent
from apps.agents.envelope import Reply, Request, success
from apps.agents.knowledge.agent import call
from apps.cards.blocks import Buttons
from apps.tools.agents import ADVISOR
from apps.tools.tool import BUILT_IN
from apps.traces.recorder import Steps

FLOWS = (Metric.IMPRESSIONS, Metric.CLICKS, Metric.SPEND)


def deliver(request: Request, account: AdAccount, intent: Intent, subject: Subject) -> Steps[Reply]:
    catalog, entity = intent.asked.catalog, subject.entity
    # A report without impressions still shows whether anything was delivered.
    metric = next((each for each in (subject.metric, *FLOWS) if each in FLOWS and each in catalog.metrics), FLOWS[0])
    entity_id = entity.id if entity else None
    day = subject.period.end.isoformat() if subject.period and intent.asked.has("period") else None
    output = yield from call(request, DELIVERY_TOOL, metric=metric.value, entity_id=entity_id, day=day)
    found = Delivery.model_validate(output)
    blocks = delivery_card.blocks_for(
        found, request.context.member, account, not entity or entity.dimension == Dimension.CAMPAIGN
    )
    more = [button(_("Diagnose the change"), "diagnosis", metric, entity, catalog)] if found.state != "never" else []
    more += [button(plan.name, "delivery", metric, catalog.names.by_id[plan.id], catalog) for plan in found.stopped[:3]]
    reply = success(
        "result", output, BUILT_IN[DELIVERY_TOOL].output, [*blocks, *([Buttons(items=more)] if more else [])]
    )
    rows: list[Key] = (
        [{entity.dimension: entity.id}] if entity else [{Dimension.CAMPAIGN: each.id} for each in found.stopped]
    )
    discussed = Discussed.after("delivery", metric, ending(found.day, WEEK), rows, entity_id)
    reply = remembering(request, reply, discussed, question_for("delivery", subject, catalog))
    return (yield from worded(request, reply, DELIVERY_TOOL))


def advise(request: Request, account: AdAccount, intent: Intent, subject: Subject) -> Steps[Reply]:
    catalog, entity = intent.asked.catalog, subject.entity
    entity_id = entity.id if entity else None
    output = yield from call(request, IMPROVE_TOOL, goal=subject.metric.value, entity_id=entity_id)
    found = Improvement.model_validate(output)
    blocks = improving_card.blocks_for(found, request.context.member, account)
    blocks.append(Buttons(items=[button(_("Diagnose the last week"), "diagnosis", headline(catalog), entity, catalog)]))
    reply = success("result", output, BUILT_IN[IMPROVE_TOOL].output, blocks)
    listed = [entity.id] if entity else [each.id for each in found.moves or found.bids or found.gaps]
    discussed = Discussed.after(
        "advice", subject.metric, found.period, [{found.dimension: id} for id in listed], entity_id
    )
    reply = remembering(request, reply, discussed, question_for("advice", subject, catalog))
    return (yield from worded(request, reply, IMPROVE_TOOL))


DELIVERY = Agent(
    "delivery",
    rank=9,
    tag=ADVISOR,
    run=partial(answer, deliver),
    understands=partial(understands, "delivery"),
    is_selective=True,
    label=gettext_lazy("Delivery agent"),
    description=gettext_lazy("Whether ads have stopped being shown, since when, and what to check."),
)
ADVICE = Agent(
    "advice",
    rank=9,
    tag=ADVISOR,
    run=partial(answer, advise),
    understands=partial(understands, "advice"),
    is_selective=True,
    label=gettext_lazy("Advice agent"),
    description=gettext_lazy("Budget moves and bid changes, sized from the reports."),
)
