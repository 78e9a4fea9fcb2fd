"""Pure functions: no test here opens a socket or looks up a name."""

from ipaddress import ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.core.outbound.rules import Verdict, allowed_in, is_public, judge
from apps.project import environment
from apps.project.addresses import own_servers
from apps.project.terminal import CannotStart

PRIVATE = """
    127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.0.1 100.64.0.1
    100.127.255.255 192.0.0.100 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff0e::1 ::7f00:1 2001::1 64:ff9b:1::1
"""


def verdict(address, port=80, allow="", host="wiki.corp", ours=(), interfaces=()):
    servers = [(ip_address(each), our_port) for each, our_port in ours]
    here = [ip_address(each) for each in interfaces]
    return judge(host, ip_address(address), port, allowed=allowed_in(allow), ours=servers, interfaces=here)


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses_are_closed(address):
    assert verdict(address) is Verdict.PRIVATE


@pytest.mark.parametrize("address", ["11.0.0.1", "172.32.0.1", "100.128.0.1", "2400::1"])
def test_public_addresses_are_open(address):
    assert verdict(address) is Verdict.OPEN


@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8") | st.ip_addresses(network="169.254.0.0/16"))
def test_wrapping_an_address_in_ipv6_changes_nothing(address):
    six_to_four = ip_address(b"\x20\x02" + address.packed + bytes(10))
    for wrapped in (ip_address(f"::ffff:{address}"), ip_address(f"64:ff9b::{address}"), six_to_four):
        assert is_public(wrapped) == is_public(address)


@pytest.mark.parametrize(
    ("allow", "address", "is_open"),
    [
        ("wiki.corp", "10.0.0.1", True),
        (" other.corp , WIKI.corp.:80 ,", "10.0.0.1", True),
        ("wiki.corp:8080", "10.0.0.1", False),
        ("corp,ki.corp,wiki.corp.example", "10.0.0.1", False),
        ("10.0.0.1", "10.0.0.1", True),
        ("10.0.0.1", "10.0.0.10", False),
        ("10.0.0.1:81", "10.0.0.1", False),
        ("10.0.0.0/24", "::ffff:10.0.0.9", True),
        ("10.0.0.0/24", "10.0.1.9", False),
        ("::1", "::1", True),
        ("[::1]:80", "::1", True),
        ("[::1]:81", "::1", False),
    ],
)
def test_the_list_opens_only_what_it_names(allow, address, is_open):
    assert (verdict(address, allow=allow) is Verdict.OPEN) == is_open


@pytest.mark.parametrize("address", ["127.0.0.1", "127.0.0.2", "0.0.0.0", "::", "::1", "::ffff:127.0.0.1", "11.0.0.5"])
@pytest.mark.parametrize("ours", ["127.0.0.1", "11.0.0.5"])
def test_our_server_on_this_machine_is_closed_at_every_address_of_the_machine(address, ours):
    world = {"allow": "wiki.corp", "ours": [(ours, 5432)], "interfaces": ["11.0.0.5"]}
    assert verdict(address, 5432, **world) is Verdict.OURS
    assert verdict(address, 5433, **world) is Verdict.OPEN


def test_our_server_elsewhere_closes_only_its_own_address():
    world = {"allow": "wiki.corp", "ours": [("10.0.0.5", 5432)]}
    assert verdict("::ffff:10.0.0.5", 5432, **world) is Verdict.OURS
    assert verdict("10.0.0.6", 5432, **world) is verdict("127.0.0.1", 5432, **world) is Verdict.OPEN


@pytest.mark.parametrize(
    ("database", "redis", "servers"),
    [
        ("", "", []),
        ("postgres://u:p:w@db/x", "rediss://:p@[fd00::1]:7000/0", [("db", 5432), ("fd00::1", 7000)]),
        ("postgres://u@%2Frun%2Fpg:5433/x", "unix:///run/v.sock", [("localhost", 5433), ("localhost", 6379)]),
        ("postgres:///x?host=a,b&port=6000", "", [("a", 6000), ("b", 6000)]),
    ],
)
def test_our_servers_are_read_from_their_urls(database, redis, servers):
    assert own_servers(database, redis) == servers


@pytest.mark.parametrize("entry", ["*", "http://wiki.corp", "wiki.corp:99999", "a b", "a..b"])
def test_a_list_that_makes_no_sense_stops_the_start(monkeypatch, entry):
    monkeypatch.setenv("ADSTEWARD_ALLOW_HOSTS", entry)
    with pytest.raises(CannotStart, match="ADSTEWARD_ALLOW_HOSTS must be like"):
        environment.check()
