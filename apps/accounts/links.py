"""Links at which a member chooses a password: an invitation and a reset are the same thing.

The token signs the stored password, so choosing one, or making a new link, ends it. Nothing else is kept.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import Member


def password_path(member: Member) -> str:
    return reverse("accounts:choose_password", args=[member.pk, default_token_generator.make_token(member)])


def member_by_link(member_id: UUID, token: str) -> Member | None:
    member = Member.everyone.select_related("organisation").filter(pk=member_id, is_active=True).first()
    return member if default_token_generator.check_token(member, token) else None


def expiry() -> datetime:
    """When a link made now stops working."""
    return timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
