"""Servers on loopback that stand for the outside world."""

import json
import ssl
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


@dataclass
class Asked:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes


@dataclass
class Reply:
    """`body` is bytes, text or JSON."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        asked = Asked(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)
        self.server.asked.append(asked)
        reply = self.server.routes.get(url.path, self.server.otherwise)
        reply = reply(asked) if callable(reply) else reply
        if not isinstance(reply, Reply):
            for raw in reply:
                self.wfile.write(raw)
            return
        data = json.dumps(reply.body) if isinstance(reply.body, dict | list) else reply.body
        data = data.encode() if isinstance(data, str) else data
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(data), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else data)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = do_HEAD = do_OPTIONS = answer

    def log_message(self, *arguments):
        pass


class Web(ThreadingHTTPServer):
    """`routes` maps a path to a `Reply`, or to a function of the request that gives one or yields raw bytes."""

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.asked, self.otherwise = {}, [], Reply(status=404)
        self.url = f"http://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        with self:
            try:
                yield self
            finally:
                self.shutdown()

    def handle_error(self, request, address):
        """Clients hang up early on purpose."""

    def downloads(self):
        return [each.path for each in self.asked if each.method == "GET"]


@pytest.fixture
def allow(settings):
    settings.ALLOW_HOSTS, settings.OWN_SERVERS = "", []

    def add(port):
        settings.ALLOW_HOSTS += f",127.0.0.1:{port}"

    return add


@pytest.fixture
def serve(allow):
    """`serve()` starts a web server, which AdSteward is allowed to reach unless `allowed=False`."""

    def start(allowed=True, certificate=None):
        server = stack.enter_context(Web(certificate).running())
        if allowed:
            allow(server.server_port)
        return server

    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """The path of a key and a self-signed certificate for `localhost`. To trust it, set SSL_CERT_FILE."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    path = tmp_path_factory.mktemp("tls") / "localhost.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + private)
    return path
