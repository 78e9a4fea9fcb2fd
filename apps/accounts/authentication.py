"""Finding the member behind a password, a session or an API key, before any organisation is known."""

import hashlib
from datetime import timedelta
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from django.utils import timezone
from django_scopes import scopes_disabled

from apps.accounts.models import ApiKey, Member

# A write on every call would double the queries of the cheapest ones.
STAMP_EVERY = timedelta(minutes=1)


class Backend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Member | None:
        with scopes_disabled():
            return super().authenticate(request, username, password, **kwargs)

    def get_user(self, user_id: Any) -> Member | None:
        return Member.everyone.select_related("organisation").filter(pk=user_id, is_active=True).first()


def digest(secret: str) -> str:
    # A key is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def member_by_key(authorization: str) -> Member | None:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    with scopes_disabled():
        usable = ApiKey.objects.filter(digest=digest(secret.strip()), revoked_at=None, member__is_active=True)
        key = usable.select_related("member__organisation").first()
        if key is None:
            return None
        now = timezone.now()
        if key.last_used_at is None or now - key.last_used_at > STAMP_EVERY:
            ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
    return key.member
