"""Links at which a member chooses a password: an invitation and a reset are the same thing.

The token signs the stored password, so choosing one, or making a new link, ends it. Nothing else is kept.
"""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import Member


def password_path(member: Member) -> str:
    return reverse("accounts:choose_password", args=[member.pk, default_token_generator.make_token(member)])


def member_by_link(member_id: UUID, token: str) -> Member | None:
    member = Member.everyone.select_related("organisation").filter(pk=member_id, is_active=True).first()
    return member if default_token_generator.check_token(member, token) else None


def handout(request: HttpRequest, path: str) -> dict[str, object]:
    """A link just made, at the address that others use: the operator may be on the server's own machine."""
    return {
        "link": settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path),
        "expires_at": timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT),
    }
