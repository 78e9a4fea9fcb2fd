"""What the agents of diagnosis, delivery and advice share: from a request to its subject, or to asking back."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from pydantic import JsonValue

from apps.ads.language.unclear import Unclear
from apps.ads.language.wording import listed, period_words
from apps.ads.models import AdAccount
from apps.ads.query.catalog import Catalog
from apps.ads.query.names import Named
from apps.ads.query.result import Unanswerable
from apps.ads.tools import account_in
from apps.ads.vocabulary import Metric
from apps.advisor.advice.intent import Intent, Kind, intent_of
from apps.advisor.advice.subject import Subject, WhichOne, headline, subject_of, words_for
from apps.advisor.asking import asking_back
from apps.agents.envelope import Reply, Request, ask_back
from apps.cards.blocks import Buttons, Question, Text
from apps.traces.models import Step
from apps.traces.recorder import Steps, StepStarted

Answerer = Callable[[Request, AdAccount, Intent, Subject], Steps[Reply]]


def understands(kind: Kind, request: Request) -> bool:
    intent = intent_of(request)
    return bool(intent and intent.kind == kind)


def answer(answerer: Answerer, request: Request) -> Steps[Reply]:
    account, intent = account_in(request.context), intent_of(request)
    if not (account and intent):
        return replace(ask_back(_("Choose an ad account first, or upload a report to make one."), []), final=True)
    catalog = intent.asked.catalog
    if not catalog.holdings:
        return replace(ask_back(_("This account has no reports yet. Upload one, then ask again."), []), final=True)
    try:
        with request.recorder.step(Step.Kind.PLANNER, "grammar", _("Reading the question"), request.raw_input) as step:
            yield StepStarted.of(step)
            subject = subject_of(intent)
            step.output = {"rewriteInput": question_for(intent.kind, subject, catalog)}
        return with_reading((yield from answerer(request, account, intent, subject)), intent, subject)
    except WhichOne as problem:
        asks = [
            (each, question_for(intent.kind, replace(problem.subject, entity=each), catalog))
            for each in problem.choices
        ]
        options = [Question(label=words_for(each, catalog), ask=ask) for each, ask in asks]
        return replace(ask_back(str(problem), options), final=True)
    except Unclear as problem:
        reply = asking_back(problem, intent.asked.text)
        return reply.adding(plainer(intent)) if intent.asked.is_gist and intent.asked.leftover else reply
    except Unanswerable as problem:
        return replace(ask_back(str(problem), []), final=True)


def with_reading(reply: Reply, intent: Intent, subject: Subject) -> Reply:
    """No word is left aside silently."""
    asked = intent.asked
    if not (asked.is_gist or asked.passed):
        return reply
    notes = [_("Read as: %(question)s") % {"question": question_for(intent.kind, subject, asked.catalog)}]
    if words := [_("“%(name)s”") % {"name": word.text} for word in asked.passed]:
        notes.append(_("This answer does not take %(words)s into account.") % {"words": listed(words)})
    return reply.adding(*(Text(text=note, tone="note") for note in notes))


def plainer(intent: Intent) -> Buttons:
    """What can be answered instead. The label is the whole question, so that it is clear what is left out."""
    catalog = intent.asked.catalog
    metric = next(reversed(intent.asked.metrics), headline(catalog))
    asks = [question_for("diagnosis", Subject(metric), catalog), question_for("advice", Subject(metric), catalog)]
    return Buttons(items=[Question(label=ask, ask=ask) for ask in asks])


def question_for(kind: Kind, subject: Subject, catalog: Catalog) -> str:
    """Words that read as this subject again, with no conversation."""
    words = {"subject": words_for(subject.entity, catalog), "metric": subject.metric.label}
    if kind == "advice":
        return _("How can I improve %(metric)s for %(subject)s?") % words
    if kind == "delivery":
        lacks = {Metric.SPEND: _("Why no spend for %(subject)s?"), Metric.CLICKS: _("Why no clicks for %(subject)s?")}
        return lacks.get(subject.metric, _("Why no impressions for %(subject)s?")) % words
    said = [_("Diagnose %(metric)s for %(subject)s") % words]
    said += [period_words(subject.period)] if subject.period else []
    said += [_("compared with %(period)s") % {"period": period_words(subject.against)}] if subject.against else []
    return pgettext("list of words", ", ").join(said)


def button(label: str, kind: Kind, metric: Metric, entity: Named | None, catalog: Catalog) -> Question:
    return Question(label=label, ask=question_for(kind, Subject(metric, entity), catalog))


def remembering(request: Request, reply: Reply, discussed: JsonValue, rewrite: str) -> Reply:
    reply.envelope.additionalOutput.rewriteInput = rewrite
    return replace(reply, variables={f"result_{request.next_variable}": discussed})
