"""A tool's secret. It is kept by the server that it was given for, so a changed address never receives it."""

import base64
import json
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, quote_plus

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.secrets import seal, unseal
from apps.tools.definition import Auth

MAX_SECRET = 4000
MASK = "***"
# A shorter one would blot out ordinary words and figures, so it is masked only where it stands alone.
LONG_SECRET = 6

Sealed = dict[str, str]  # by origin


@dataclass(frozen=True)
class Credential:
    auth: Auth = field(default_factory=Auth)
    secret: str = field(default="", repr=False)

    @property
    def headers(self) -> dict[str, str]:
        match self.auth.type:
            case "bearer":
                return {"Authorization": f"Bearer {self.secret}"}
            case "basic":
                return {"Authorization": f"Basic {self._basic}"}
            case "key" if self.auth.where == "header":
                return {self.auth.name: self.secret}
        return {}

    @property
    def query(self) -> dict[str, str]:
        return {self.auth.name: self.secret} if (self.auth.type, self.auth.where) == ("key", "query") else {}

    @property
    def _basic(self) -> str:
        return base64.b64encode(f"{self.auth.username}:{self.secret}".encode()).decode()

    def masked(self, value: Any) -> Any:
        """Servers echo requests, in errors above all. Mask a text before shortening it."""
        if not self.secret:
            return value
        spellings = {self.secret, quote(self.secret, safe=""), quote_plus(self.secret), self._basic.rstrip("=")}
        spellings |= {json.dumps(self.secret)[1:-1], json.dumps(self.secret)[1:-1].replace("/", "\\/")}
        choice = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        alone = rf"(?<![a-zA-Z0-9])(?:{choice})(?![a-zA-Z0-9])"
        return _masked(value, re.compile(choice if len(self.secret) >= LONG_SECRET else alone))


def _masked(value: Any, secret: re.Pattern[str]) -> Any:
    match value:
        case str():
            return secret.sub(MASK, value)
        case int() if len(str(value)) >= LONG_SECRET and secret.fullmatch(str(value)):
            return MASK
        case dict():
            return {secret.sub(MASK, key): _masked(item, secret) for key, item in value.items()}
        case list():
            return [_masked(item, secret) for item in value]
    return value


def with_secret(sealed: Sealed, origin: str, secret: str) -> Sealed:
    """A blank secret keeps the saved one."""
    if len(secret := secret.strip()) > MAX_SECRET or not secret.isprintable():
        raise Problem(_("A credential is one line of at most %(limit)d characters.") % {"limit": MAX_SECRET})
    return {**sealed, origin: seal(secret)} if secret and origin else sealed


def credential_for(auth: Auth, origin: str, sealed: Sealed) -> Credential:
    if auth.type == "none":
        return Credential()
    if origin not in sealed:
        raise Problem(_("No credential is saved for %(server)s.") % {"server": origin})
    return Credential(auth, unseal(sealed[origin]))
