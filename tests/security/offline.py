"""Keeps a test that makes up addresses from looking any up or connecting to one."""

import socket
from urllib.parse import urlsplit

import pytest

from apps.core.outbound import addresses
from apps.search.weights import downloads


@pytest.fixture
def offline(monkeypatch, settings):
    """The outbound layer refuses everything. Whatever goes round it is stopped too, and fails the test."""
    valkey = urlsplit(settings.REDIS_URL)
    ours = (valkey.hostname, valkey.port or 6379) if valkey.hostname else None
    look_up, connect, strays = socket.getaddrinfo, socket.socket.connect, []
    our_addresses = [each[4][:2] for each in look_up(*ours)] if ours else []

    def refuse(host):
        raise addresses.NotConnected("No host can be reached in this test.")

    def stop(*target, **_options):
        strays.append(target)
        raise OSError("This test is offline.")

    def look_up_ours(host, port, *rest, **options):
        return look_up(host, port, *rest, **options) if (host, port) == ours else stop(host)

    def connect_to_ours(self, address):
        is_ours = address == valkey.path if self.family == socket.AF_UNIX else address[:2] in our_addresses
        return connect(self, address) if is_ours else stop(address)

    monkeypatch.setattr(addresses, "_resolve", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", look_up_ours)
    monkeypatch.setattr(socket, "gethostbyname", stop)
    monkeypatch.setattr(socket.socket, "connect", connect_to_ours)
    monkeypatch.setattr(socket.socket, "connect_ex", stop)
    # The two programs that we start and that could go online.
    monkeypatch.setattr(downloads.Download, "start", lambda self: None)
    settings.CHROMIUM = "none"
    yield
    assert strays == []
