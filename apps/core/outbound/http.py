"""The HTTP client. Its failures are `Problem`s that name the server alone, since a URL or header may hold a secret."""

import ssl
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpcore
import httpx
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from apps.core import lanes
from apps.core.errors import Problem, TooLarge
from apps.core.outbound import network, tls
from apps.core.outbound.addresses import NotConnected, Refused, Unreachable, server_name

MAX_BYTES = 10 * 2**20
MAX_REDIRECTS = 5
PORTS = {"http": 80, "https": 443}
# Any other header may be a credential.
HARMLESS_HEADERS = {b"host", b"user-agent", b"accept", b"accept-encoding", b"accept-language"}


def client(
    *, timeout: float = 30, headers: Mapping[str, str] | None = None, max_bytes: int = MAX_BYTES, **options: Any
) -> "Client":
    """`timeout` is for all of a request, with its redirects and its body; `max_bytes` is for the body, unpacked."""
    with _well_formed():
        return Client(
            timeout=timeout,
            headers={"User-Agent": "AdSteward", "Accept-Encoding": "gzip", **(headers or {})},
            transport=Transport(max_bytes),
            max_redirects=MAX_REDIRECTS,
            # A proxy would connect in our place, to an address that we never saw.
            trust_env=False,
            **{"follow_redirects": True, **options},
        )


@dataclass
class Call:
    """What a request shares with its redirects."""

    origin: tuple[str, str, int | None]
    seconds: float
    deadline: float
    left_origin: bool = False


class Client(httpx.Client):
    def build_request(self, *args: Any, **kwargs: Any) -> httpx.Request:
        with _well_formed():
            return super().build_request(*args, **kwargs)

    def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        lanes.step_aside()
        seconds = request.extensions.get("timeout", {}).get("read") or self.timeout.read or 0
        request.extensions["call"] = Call(_origin(request.url), seconds, time.monotonic() + seconds)
        try:
            return super().send(request, **options)
        except httpx.TooManyRedirects:
            raise Problem(_("%(server)s redirects too many times.") % _server(request.url)) from None
        except (httpx.RemoteProtocolError, httpx.InvalidURL, UnicodeError):
            raise Problem(_("%(server)s redirects to an address that is not valid.") % _server(request.url)) from None


class Transport(httpx.BaseTransport):
    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self.pool = httpcore.ConnectionPool(
            tls.context(), max_connections=100, keepalive_expiry=5, network_backend=network.Network()
        )

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url, headers, call = request.url, request.headers.raw, request.extensions["call"]
        if url.scheme not in PORTS or not url.host:
            raise Refused(_("The address must begin with http:// or https://."))
        # For good: the other server must not choose what is asked of the first one in our name.
        call.left_origin |= _origin(url) != call.origin
        if call.left_origin:
            if request.method not in ("GET", "HEAD"):
                raise Refused(_("The request was redirected to %(server)s, which is not sent its data.") % _server(url))
            headers = [(name, value) for name, value in headers if name.lower() in HARMLESS_HEADERS]
        assert isinstance(request.stream, httpx.SyncByteStream)
        with _on_the_wire(request):
            answer = self.pool.handle_request(
                httpcore.Request(
                    request.method,
                    httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path),
                    headers=headers,
                    content=b"" if call.left_origin else request.stream,
                    extensions={"timeout": {"pool": call.seconds}},
                )
            )
        received = httpx.Headers(answer.headers)
        # Taken away, or httpx would unpack the body, with no limit.
        packing = received.pop("content-encoding", "").lower()
        body = Body(request, answer, packing in ("gzip", "x-gzip", "deflate"), self.max_bytes)
        if packing in ("br", "zstd", "compress") or "," in packing:
            body.close()
            raise Problem(_("%(server)s sent an answer that cannot be unpacked.") % _server(url))
        return httpx.Response(answer.status, headers=received, stream=body)

    def close(self) -> None:
        self.pool.close()


@dataclass
class Body(httpx.SyncByteStream):
    request: httpx.Request
    answer: httpcore.Response
    packed: bool
    max_bytes: int

    def __iter__(self) -> Iterator[bytes]:
        chunks = self._limited(self._received())
        return self._limited(self._unpacked(chunks)) if self.packed else chunks

    def _received(self) -> Iterator[bytes]:
        chunks = self.answer.iter_stream()
        while True:
            with _on_the_wire(self.request):
                chunk = next(chunks, None)
            if chunk is None:
                return
            yield chunk

    def _unpacked(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        try:
            yield from unpacked(chunks)
        except zlib.error:
            raise Problem(_("%(server)s sent an answer that cannot be unpacked.") % _server(self.request.url)) from None

    def _limited(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in chunks:
            if (size := size + len(chunk)) > self.max_bytes:
                facts = {"size": filesizeformat(self.max_bytes), **_server(self.request.url)}
                raise TooLarge(_("The answer of %(server)s is larger than %(size)s.") % facts)
            yield chunk

    def close(self) -> None:
        self.answer.close()


def media_type_of(response: httpx.Response) -> str:
    return str(response.headers.get("content-type", "")).partition(";")[0].strip().lower()


def unpacked(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Undo gzip or zlib a little at a time, so that the caller can stop. Data cut short are a `zlib.error`."""
    unpacker = None
    for chunk in chunks:
        while chunk:
            if not unpacker or unpacker.eof:
                unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
            yield unpacker.decompress(chunk, 2**16)
            chunk = unpacker.unused_data if unpacker.eof else unpacker.unconsumed_tail
    if unpacker:
        yield unpacker.flush()
        if not unpacker.eof:
            raise zlib.error("cut short")


@contextmanager
def _on_the_wire(request: httpx.Request) -> Iterator[None]:
    call, server = request.extensions["call"], _server(request.url)
    token = network.deadline.set(call.deadline)
    try:
        yield
    except httpcore.ConnectTimeout:
        raise NotConnected(_("Could not connect to %(server)s.") % server) from None
    except httpcore.TimeoutException:
        facts = {"seconds": f"{call.seconds:g}", **server}
        raise Unreachable(_("%(server)s did not finish answering within %(seconds)s seconds.") % facts) from None
    except httpcore.ConnectError as error:
        if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in error.args):
            raise Refused(_("The certificate of %(server)s is not trusted, or not for that name.") % server) from None
        raise NotConnected(_("Could not connect to %(server)s.") % server) from None
    except httpcore.LocalProtocolError:
        raise _malformed() from None
    except (httpcore.NetworkError, httpcore.ProtocolError):
        raise Unreachable(_("%(server)s broke off its answer, or does not speak HTTP.") % server) from None
    finally:
        network.deadline.reset(token)


@contextmanager
def _well_formed() -> Iterator[None]:
    try:
        yield
    except (httpx.InvalidURL, UnicodeError):
        raise _malformed() from None


def _malformed() -> Problem:
    return Problem(_("The address or a credential holds characters that HTTP does not allow."))


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def _server(url: httpx.URL) -> dict[str, str]:
    return {"server": server_name(url.host, url.port) if url.port else url.host}
