"""The shop and the questions, put through the product's own importer and turn pipeline."""

from collections.abc import Iterator
from uuid import UUID

from django.core.files.base import ContentFile

from apps.accounts.models import Member
from apps.ads.actions import create_account, start_import
from apps.ads.models import AdAccount, Import, ImportState
from apps.agents.envelope import Envelope
from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.jobs.worker import execute
from benchmarks.questions import shop


def load_shop(member: Member) -> AdAccount:
    account = create_account(member, "野岚户外旗舰店")
    for cut in ("campaign", "product", "keyword"):
        source = start_import(member, account, ContentFile(shop.report(cut), name=f"{cut}.csv"))
        assert source.job_id
        execute(source.job_id)
        state = Import.objects.get(id=source.id).state
        assert state == ImportState.IMPORTED, f"The {cut} report ended as {state}"
    return account


def converse(member: Member, account: AdAccount, asks: list[str]) -> Iterator[Envelope]:
    conversation_id: UUID | None = None
    for ask in asks:
        envelope = answer(open_turn(member, ask, conversation_id, account.id, shop.TODAY))
        conversation_id = UUID(envelope.additionalOutput.conversation_id)
        yield envelope
