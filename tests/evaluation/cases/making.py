"""Cases without running a turn. Call these inside the organisation's scope."""

from datetime import date
from typing import Any

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.agents.models import Conversation, Turn
from apps.cards.blocks import Block, Card, Text
from apps.evaluation.cases.actions import return_case
from apps.evaluation.cases.models import Case, Reason
from apps.traces.models import Trace

TODAY = date(2026, 3, 18)


def make_turn(
    asker: Member,
    question: str = "发票多久能开出来",
    answer: str | list[Block] = "暂时无法回答。",
    *,
    account: AdAccount | None = None,
    conversation: Conversation | None = None,
    today: date = TODAY,
    **traced: Any,
) -> Turn:
    owner = {"organisation_id": asker.organisation_id}
    card = Card(language="zh-hans", blocks=[Text(text=answer)] if isinstance(answer, str) else answer)
    conversation = conversation or Conversation.objects.create(member=asker, title=question[:60], **owner)
    context = {
        "conversation_id": str(conversation.id),
        "account_id": account and str(account.id),
        "today": today.isoformat(),
        "language": "zh-hans",
    }
    fields = {"status": "success", "duration_ms": 12, "context": context} | traced
    trace = Trace.objects.create(member=asker, input=question, answer=card.text, **owner, **fields)
    return Turn.objects.create(
        conversation=conversation,
        account=account,
        input=question,
        today=today,
        state=Turn.State.DONE,
        card=card.model_dump(mode="json"),
        trace=trace,
        created_at=trace.created_at,
        **owner,
    )


def make_case(asker: Member, *said: Any, reason: Reason = Reason.RATED_DOWN, **options: Any) -> Case:
    """Takes what `make_turn` takes."""
    return return_case(make_turn(asker, *said, **options).trace, reason)
