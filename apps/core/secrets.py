"""Credentials at rest, encrypted under the instance's secret key."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.text import storable


def seal(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def unseal(sealed: str) -> str:
    try:
        return _cipher().decrypt(sealed.encode()).decode()
    except InvalidToken:
        raise Problem(
            _("The saved credentials cannot be read, because the secret key has changed. Enter them again.")
        ) from None


def _cipher() -> Fernet:
    key = salted_hmac("adsteward.secrets", "encryption key", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))


def without(text: str, *secrets: str) -> str:
    """A server's or driver's complaint on one short line, without any credential that it quotes."""
    for secret in filter(None, secrets):
        text = text.replace(secret, "***")
    return " ".join(storable(text).split())[:300]
