"""Puts the questions to a model, as an operator of the demo. Each is an ordinary turn, and leaves a trace."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django_scopes import scope, scopes_disabled

from apps.accounts.models import Member, Role
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.agents.scoring.questions import Question
from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.configuration.reading import configured
from apps.configuration.settings import Settings
from apps.core.errors import Problem
from apps.llm.client import endpoint_for
from apps.llm.models import Endpoint
from apps.traces.models import Step, Trace


@dataclass(frozen=True)
class Outcome:
    question: Question
    # None when the model was not asked, as when a tool that was added since answers it alone.
    faults: list[str] | None
    trace: Trace


def outcomes(questions: Iterable[Question], endpoint_name: str = "") -> Iterator[Outcome]:
    with scopes_disabled():
        account = AdAccount.objects.filter(simulated=True).select_related("organisation").first()
    if not account:
        raise Problem("The questions are about the demo, which this instance does not have.")
    with scope(organisation=account.organisation):
        operator = Member.objects.filter(role=Role.OPERATOR, is_active=True).earliest("created_at")
        settings = on_endpoint(configured(account.organisation_id).settings, endpoint_name)
        for question in questions:
            turn = open_turn(operator, question.ask, account_id=account.id)
            envelope = answer(turn, settings)
            assert turn.trace
            turn.conversation.delete()
            was_asked = any(task.type == Step.Kind.MODEL for task in envelope.tasks)
            faults = question.faults(envelope, catalog_of(account), turn.today) if was_asked else None
            yield Outcome(question, faults, turn.trace)


def on_endpoint(settings: Settings, name: str) -> Settings:
    """With no fallback, whose answers would count as this model's."""
    endpoint = Endpoint.objects.filter(name=name).first() if name else endpoint_for(settings.models, "policy")
    if not endpoint:
        known = ", ".join(Endpoint.objects.order_by("name").values_list("name", flat=True))
        raise Problem(f"The demo has no model named {name}. It has: {known}." if known else NO_MODEL)
    models = settings.models.model_copy(update={"policy": endpoint.id, "fallback": None})
    return settings.model_copy(update={"models": models})


NO_MODEL = "The demo has no model. Log in as its operator, and add yours under Models."
