"""Finding the member behind a password, a session or an API key, before any organisation is known."""

import hashlib
from datetime import timedelta
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from django.utils import timezone
from django_scopes import scopes_disabled

from apps.accounts.models import ApiKey, Member, Organisation
from apps.core.rows import columns, instance, one_row

# A write on every call would double the queries of the cheapest ones.
STAMP_EVERY = timedelta(minutes=1)
BY_KEY = f"""
    SELECT key.id, key.last_used_at, {columns(Member)}, {columns(Organisation)}
    FROM accounts_apikey key
    JOIN accounts_member ON accounts_member.id = key.member_id
    JOIN accounts_organisation ON accounts_organisation.id = accounts_member.organisation_id
    WHERE key.digest = %s AND key.revoked_at IS NULL AND accounts_member.is_active
"""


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
    if not (row := one_row(BY_KEY, digest(secret.strip()))):
        return None
    key_id, last_used_at, *rest = row
    member = instance(Member, values := iter(rest))
    member.organisation = instance(Organisation, values)
    now = timezone.now()
    if last_used_at is None or now - last_used_at > STAMP_EVERY:
        with scopes_disabled():
            ApiKey.objects.filter(pk=key_id).update(last_used_at=now)
    return member
