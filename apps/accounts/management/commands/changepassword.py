from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.db import transaction
from django_scopes import scopes_disabled

from apps.accounts.actions import note_new_password
from apps.accounts.models import Member
from apps.core.text import fold


class Command(changepassword.Command):
    """Django's command, which knows nothing of scopes. It is the way back in for a sole operator."""

    def handle(self, *args: Any, **options: Any) -> Any:
        username = fold(options["username"] or "operator")
        with scopes_disabled(), transaction.atomic():
            outcome = super().handle(*args, **options | {"username": username})
            member = Member.objects.get(username=username)
            note_new_password(member, member.organisation)
        return outcome
