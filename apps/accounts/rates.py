"""How often a member may write, and an address may guess. django-axes counts the guesses at one user name."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_login_failed
from django.dispatch import receiver
from django.http import HttpRequest

from apps.accounts.models import Member
from apps.core import rates

WRONG_LOGINS_A_MINUTE = 60  # from one address, whatever the user names
PASSWORD_CHANGES_A_MINUTE = 10


def count_write(member: Member) -> None:
    """A question, a rating, an upload or any other change, by whichever door it comes."""
    rates.spend(f"writes:{member.id}", settings.WRITES_A_MINUTE)


def count_password_change(member: Member) -> None:
    """Each is a guess at the current password."""
    rates.spend(f"passwords:{member.id}", PASSWORD_CHANGES_A_MINUTE)


def check_login(request: HttpRequest) -> None:
    rates.check(logins_from(request), WRONG_LOGINS_A_MINUTE)


@receiver(user_login_failed)
def count_wrong_login(request: HttpRequest | None = None, **_rest: Any) -> None:
    if request:
        rates.count(logins_from(request))


def logins_from(request: HttpRequest) -> str:
    return f"logins:{request.META.get('REMOTE_ADDR')}"
