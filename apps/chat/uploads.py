"""A report dropped into the chat: which account it goes to, and its place in the conversation."""

from pathlib import PurePath

from django.core.files import File
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.ads.actions import change_account, create_account, move_to_new_account, start_import
from apps.ads.models import AdAccount, ImportState
from apps.agents.models import Conversation
from apps.chat import events
from apps.chat.actions import choose_account
from apps.chat.models import Event, Upload
from apps.core.text import storable

MAX_NAME = 90


@transaction.atomic
def upload(member: Member, file: "File[bytes]", conversation: Conversation | None, account: AdAccount | None) -> Upload:
    """Import into `account`, and select it. Without one for real figures, the file gets a new one of its own name."""
    name = name_of(file.name or "")
    if account is None or account.simulated:
        account, made = create_account(member, unused_name(member, name)), True
    elif (made := is_false_start(member, account)) and account.name != name:
        change_account(member, account, unused_name(member, name))
    source = start_import(member, account, file)
    conversation = conversation or Conversation.objects.create(
        organisation=member.organisation, member=member, title=name
    )
    with events.locked(conversation):
        conversation.account, conversation.updated_at = account, timezone.now()
        conversation.save(update_fields=["account", "updated_at"])
        dropped = Upload.objects.create(
            organisation=member.organisation,
            conversation=conversation,
            source=source,
            account_name=account.name if made else "",
        )
        events.add(conversation, Event.Kind.UPLOADED, upload=dropped)
    return dropped


@transaction.atomic
def move(member: Member, dropped: Upload) -> None:
    """Give a new account to a report that does not fit the one it was dropped on, and select that."""
    account = move_to_new_account(member, dropped.source, unused_name(member, name_of(dropped.source.name)))
    with events.locked(dropped.conversation):
        choose_account(dropped.conversation, account)
        dropped.account_name = account.name
        dropped.save(update_fields=["account_name"])
        events.add(dropped.conversation, Event.Kind.MOVED, upload=dropped)


def name_of(file_name: str) -> str:
    return " ".join(storable(PurePath(file_name).stem).split())[:MAX_NAME].strip() or _("Report")


def is_false_start(member: Member, account: AdAccount) -> bool:
    """It is still named after a file that turned out to be the wrong one, and has never held anything."""
    named = Upload.objects.filter(conversation__member=member, source__account=account, account_name=account.name)
    return named.exists() and all(
        source.state in (ImportState.FAILED, ImportState.CANCELLED, ImportState.ASKING)
        for source in account.imports.select_related("job")
    )


def unused_name(member: Member, name: str) -> str:
    """Platforms give every export the same file name."""
    taken = set(AdAccount.visible_to(member).filter(name__startswith=name).values_list("name", flat=True))
    candidates = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    return next(each for each in candidates if each not in taken)
