"""Taking messages from an operator's broker. Each stays there until it is settled."""

import base64
import json
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from socket import socket
from typing import Any

import redis
from amqp.exceptions import AMQPError
from django.utils.translation import gettext as _
from kombu import Connection
from kombu.exceptions import KombuError
from kombu.transport import redis as kombu_redis

from apps.core import outbound
from apps.core.errors import Problem
from apps.core.outbound import tls
from apps.core.outbound.watchdog import Watchdog, watchdog
from apps.core.secrets import without
from apps.knowledge.connectors.base import Settings

SECONDS = 20
CONNECT_SECONDS = 5
# Without and with TLS.
PORTS = {"redis": (6379, 6379), "amqp": (5672, 5671)}


@dataclass(frozen=True)
class Message:
    # As it was sent. kombu is never asked to decode it, since it would unpack and unpickle as the sender says.
    body: bytes
    acknowledge: Callable[[], object]
    reject: Callable[[], object]


@contextmanager
def messages_in(settings: Settings) -> Iterator[Iterator[Message]]:
    """Those that are waiting, oldest first. Take all that are wanted before settling any."""
    port = settings.get("port") or PORTS[settings["transport"]][bool(settings.get("tls"))]
    address = outbound.checked_address(settings["host"], port)
    login: dict[str, Any] = {"userid": settings.get("user") or None, "password": settings.get("password") or None}
    connect = partial(Connection, hostname=address, port=port, connect_timeout=CONNECT_SECONDS, **login)
    with watchdog(SECONDS) as dog:
        try:
            with (_redis if settings["transport"] == "redis" else _amqp)(connect, settings, dog) as messages:
                yield messages
        except (redis.RedisError, AMQPError, KombuError, OSError) as error:
            reason = _("it took too long") if dog.fired else without(str(error), settings.get("password", ""))
            raise Problem(_("The queue could not be read: %(reason)s") % {"reason": reason}) from None


@contextmanager
def _amqp(connect: Callable[..., Connection], settings: Settings, dog: Watchdog) -> Iterator[Iterator[Message]]:
    verified = {"server_hostname": settings["host"], "cert_reqs": ssl.CERT_REQUIRED, "ca_certs": tls.authorities()}
    options = {"virtual_host": settings.get("database") or "/", "ssl": bool(settings.get("tls")) and verified}
    # Past kombu's own `connect`, which retries.
    link: Any = connect(transport="pyamqp", **options).transport.establish_connection()

    def waiting() -> Iterator[Message]:
        while message := channel.basic_get(settings["queue"]):
            body, tag = message.body or b"", message.delivery_tag  # an empty one comes as text
            # A rejected message goes to the queue's dead-letter exchange, if it has one.
            yield Message(body, partial(channel.basic_ack, tag), partial(channel.basic_reject, tag, requeue=False))

    try:
        dog.watch(link.sock.fileno())
        channel = link.channel()
        channel.auto_decode = False
        yield waiting()
        link.close()
    finally:
        link.collect()


@contextmanager
def _redis(connect: Callable[..., Connection], settings: Settings, dog: Watchdog) -> Iterator[Iterator[Message]]:
    """kombu's own consumer pops a message before recording it, and puts unsettled ones back in reverse order.

    So its lists are only looked at, and a message is removed when it is settled.
    """

    class Link(redis.Connection):
        def _connect(self) -> socket:
            link: socket = super()._connect()  # type: ignore[no-untyped-call]
            dog.watch(link.fileno())
            return tls.context().wrap_socket(link, server_hostname=settings["host"]) if settings.get("tls") else link

    class Channel(kombu_redis.Channel):
        connection_class = Link

        def _connparams(self, asynchronous: bool = False) -> dict[str, Any]:
            # In the newer protocol a server may send its clients to another address.
            return {**super()._connparams(asynchronous), "protocol": 2}  # type: ignore[misc]

    timeouts = {"socket_timeout": CONNECT_SECONDS, "socket_connect_timeout": CONNECT_SECONDS}
    broker = connect(transport="redis", virtual_host=settings.get("database") or "0", transport_options=timeouts)
    channel: Any = Channel(broker.transport)

    def waiting() -> Iterator[Message]:
        for priority in channel.priority_steps:
            name = channel._q_for_pri(settings["queue"], priority)
            # Senders push on the left, so places counted from the right stay put.
            for place in count(-1, -1):
                if (item := channel.client.lindex(name, place)) is None:
                    break
                remove = partial(channel.client.lrem, name, -1, item)
                yield Message(_unwrapped(item), remove, remove)

    try:
        yield waiting()
    finally:
        channel.close()


def _unwrapped(item: bytes) -> bytes:
    """kombu sends a body in an envelope. Other senders push the body alone."""
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        envelope = json.loads(item)
        body: bytes = envelope["body"].encode()
        return base64.b64decode(body) if envelope["properties"].get("body_encoding") == "base64" else body
    return item
