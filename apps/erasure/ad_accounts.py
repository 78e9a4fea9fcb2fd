"""An ad account goes with its figures, and with every answer that was given about it."""

from uuid import UUID

from django.db.models import BooleanField, Exists, OuterRef, Q, Subquery, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce, Left
from django.utils.translation import gettext as _

from apps.accounts.models import AuditEntry
from apps.ads.models import AdAccount, ColumnMapping, Import
from apps.ads.query import catalog
from apps.ads.recordings.models import Recording
from apps.agents.models import Conversation, Turn
from apps.chat.models import Upload
from apps.erasure.copies import BLANK, Copies
from apps.erasure.purging import batches
from apps.evaluation.cases.models import Case, FrozenTurn
from apps.evaluation.datasets.models import Item
from apps.evaluation.runs.models import Result
from apps.protocols.models import Artifact, Task
from apps.scenes.models import Recorded
from apps.tools.models import Confirmation
from apps.traces.models import Step, Trace

TITLE_LENGTH = 60


def erase_account(copies: Copies, account_id: UUID) -> None:
    account, purge, named = AdAccount.objects.filter(id=account_id), copies.purge, str(account_id)
    # An import or a turn that is being stored ends first, and any later one fails.
    if not account.select_for_update().values_list("id"):
        return
    _forget_catalogs(account_id)
    _forget_file_names(account_id)
    purge(Task.objects.filter(Q(additional_input__icontains=named) | Q(steps__turn__account=account_id)).distinct())
    purge(Artifact.objects.filter(source__account=account_id))
    _clear_conversations(copies, account_id)

    # A case about another account goes too, if its frozen conversation shows this one.
    frozen = FrozenTurn.objects.filter(content__account_id=named)
    shows_it = RawSQL(
        f"EXISTS (SELECT FROM {FrozenTurn._meta.db_table} frozen"
        " WHERE frozen.id = ANY(turn_ids) AND frozen.content ->> 'account_id' = %s)",
        [named],
        BooleanField(),
    )
    purge(Case.objects.filter(Q(account=account_id) | Q(shows_it)))
    purge(frozen)
    purge(Item.objects.filter(Q(account_id=account_id) | Q(recording__account=account_id) | Q(turns__icontains=named)))
    traces = Trace.objects.filter(context__account_id=named)
    for ids in batches(traces):
        purge(Result.objects.filter(Q(trace__in=ids) | Q(trace_b__in=ids)))
        _forget_prompts(ids)
        purge(Trace.objects.filter(id__in=ids))
    purge(Confirmation.objects.filter(standstill__account_id=named))
    purge(Recorded.objects.filter(account_id=account_id))
    purge(account)


def _clear_conversations(copies: Copies, account_id: UUID) -> None:
    """One that was also about other accounts keeps those turns, and takes its title from them."""
    turns = Turn.objects.filter(conversation=OuterRef("id"))
    uploads = Upload.objects.filter(conversation=OuterRef("id"))
    its_turns, its_uploads = turns.filter(account=account_id), uploads.filter(source__account=account_id)
    other_turns, other_uploads = turns.exclude(account=account_id), uploads.exclude(source__account=account_id)
    touched = Conversation.objects.filter(Q(account=account_id) | Exists(its_turns) | Exists(its_uploads))
    copies.purge(touched.filter(~Exists(other_turns), ~Exists(other_uploads)))
    first = Subquery(other_turns.order_by("created_at").values(words=Left("input", TITLE_LENGTH))[:1])
    began_otherwise = other_turns.filter(created_at__lt=_first_mention(account_id))
    mixed = Conversation.objects.filter(Exists(its_turns) & ~Exists(began_otherwise) | Exists(its_uploads))
    for ids in batches(mixed):
        Conversation.objects.filter(id__in=ids).update(title=Coalesce(first, Value(_("Conversation"))))
        AuditEntry.objects.filter(target_id__in=list(map(str, ids))).update(target=BLANK)


def _first_mention(account_id: UUID) -> Subquery:
    turns = Turn.objects.filter(conversation=OuterRef("conversation"), account=account_id)
    return Subquery(turns.order_by("created_at").values("created_at")[:1])


def _forget_prompts(trace_ids: list[UUID]) -> None:
    """A model that answered a later turn of the same conversation was shown these."""
    conversations = Trace.objects.filter(id__in=trace_ids).values_list("context__conversation_id", flat=True)
    later = Trace.objects.filter(context__conversation_id__in=list({each for each in conversations if each}))
    steps = Step.objects.filter(trace__in=later.exclude(id__in=trace_ids), kind=Step.Kind.MODEL)
    steps.update(input=None)


def _forget_file_names(account_id: UUID) -> None:
    """A remembered choice of columns serves the whole organisation."""
    names = Import.objects.values("name")
    its_own = ColumnMapping.objects.filter(file_name__in=names.filter(account=account_id))
    its_own.exclude(file_name__in=names.exclude(account=account_id)).update(file_name=BLANK)


def _forget_catalogs(account_id: UUID) -> None:
    """Another process cannot reach its copy without the account's row, and drops it as other accounts are used."""
    keys = [account_id, *Recording.objects.filter(account=account_id).values_list("id", flat=True)]
    with catalog.lock:
        for key in keys:
            catalog.kept.pop(key, None)
