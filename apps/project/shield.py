"""What holds for every HTTP request, whichever application answers it: its scheme, and the content security policy."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from django.conf import settings

from apps.project.body_limit import Message, Receive, Scope, Send

# Charts style themselves inline; scripts never may.
POLICY = (
    b"default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


@dataclass
class Shield:
    application: Callable[..., Awaitable[None]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message.get("headers", ()), (b"content-security-policy", POLICY)]}
            await send(message)

        if scope["type"] == "http" and settings.SECURE_SSL_REDIRECT:
            scope = {**scope, "scheme": scheme_behind_tls(scope)}
        await self.application(scope, receive, with_policy)


def scheme_behind_tls(scope: Scope) -> str:
    """Plain HTTP only if the proxy says so. Every request reaches us unencrypted, so to guess would redirect for ever.

    The header is believed from anyone: a false one redirects nobody but its sender.
    """
    said = next((value for name, value in scope["headers"] if name == b"x-forwarded-proto"), b"")
    return "http" if said.partition(b",")[0].strip().lower() == b"http" else "https"
