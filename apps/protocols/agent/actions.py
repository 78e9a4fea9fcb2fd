import json
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.agents.deciding import decision
from apps.agents.envelope import Action
from apps.agents.models import Turn
from apps.agents.turns import answer
from apps.agents.workflow import MAX_ACTION, account_for, open_turn
from apps.core.errors import Problem, TooLarge
from apps.core.text import MAX_DEPTH, depth_of
from apps.protocols.agent.artifacts import keep_tables
from apps.protocols.asking import Options, read
from apps.protocols.models import Step, Task
from apps.protocols.prose import as_text


class StepOptions(Options):
    action: Action | None = None


def create_task(member: Member, text: str, additional: dict[str, Any]) -> Task:
    """What its first step would refuse is refused now."""
    check_size(additional)
    options = read(Options, additional)
    if text.strip():
        open_turn(member, text, account_id=options.account_id, today=options.today)
    else:
        text = ""
        account_for(member, options.account_id)
    return Task.objects.create(organisation=member.organisation, member=member, input=text, additional_input=additional)


def take_step(member: Member, task: Task, text: str, additional: dict[str, Any]) -> Step:
    check_size(additional)
    turn = turn_for(member, task, text.strip(), read(StepOptions, additional))
    envelope = answer(turn)
    card = envelope.additionalOutput.card
    with transaction.atomic():
        # Its conversation may have been deleted while it ran.
        get_object_or_404(Turn.objects.select_for_update(no_key=True).only("id"), id=turn.id)
        Task.objects.filter(id=task.id, conversation=None).update(conversation=turn.conversation)
        step = Step.objects.create(
            organisation=member.organisation,
            task=task,
            turn=turn,
            input=text,
            additional_input=additional,
            output=as_text(card),
            additional_output=envelope.model_dump(mode="json", exclude={"tasks"}),
        )
        keep_tables(step, card)
    return step


def turn_for(member: Member, task: Task, text: str, options: StepOptions) -> Turn:
    usual = read(Options, task.additional_input)
    last = task.steps.select_related("turn").last()
    action = options.action or decision(text, lambda: last.turn if last else None)
    if action and not text:
        text = action.tool or (_("Confirm") if action.confirm else _("Cancel"))
    if not (text or task.input):
        raise Problem(_("This task has no input, so its step needs one."))
    # A conversation keeps the account that was last chosen in it.
    account_id = options.account_id or (None if task.conversation_id else usual.account_id)
    today = options.today or usual.today
    return open_turn(member, text or task.input, task.conversation_id, account_id, today, action=action)


def check_size(additional: dict[str, Any]) -> None:
    if depth_of(additional) > MAX_DEPTH or len(json.dumps(additional, ensure_ascii=False)) > MAX_ACTION:
        raise TooLarge(_("The request is too large."))
