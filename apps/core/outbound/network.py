"""The sockets under the HTTP client: to checked addresses only, and never past a deadline."""

import ssl
import time
from collections.abc import Iterable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

import httpcore

from apps.core.outbound.addresses import checked_addresses

# Of the request being served. A time-out on each read would let a server that drips bytes hold us for ever.
deadline: ContextVar[float] = ContextVar("deadline")

CONNECT_SECONDS = 10
WRITE_BYTES = 16_384


def _left() -> float:
    if (seconds := deadline.get() - time.monotonic()) <= 0:
        raise httpcore.TimeoutException
    return seconds


class Stream(httpcore.NetworkStream):
    def __init__(self, inner: httpcore.NetworkStream) -> None:
        self.inner = inner

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self.inner.read(max_bytes, _left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        for start in range(0, len(buffer), WRITE_BYTES):
            self.inner.write(buffer[start : start + WRITE_BYTES], _left())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> "Stream":
        return Stream(self.inner.start_tls(ssl_context, server_hostname, _left()))

    def close(self) -> None:
        self.inner.close()

    def get_extra_info(self, info: str) -> Any:
        return self.inner.get_extra_info(info)


class Network(httpcore.NetworkBackend):
    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> Stream:
        def connect(address: str) -> Stream:
            return Stream(httpcore.SyncBackend().connect_tcp(address, port, min(_left(), CONNECT_SECONDS)))

        *first, last = checked_addresses(host, port)
        for address in first:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return connect(address)
        return connect(last)
