"""Which addresses may be reached. Nothing here touches the network or the settings."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

Address = IPv4Address | IPv6Address

NAT64 = IPv6Network("64:ff9b::/96")
# All public IPv6 is in here. Python calls some of the rest global, such as site-local addresses.
GLOBAL_UNICAST = IPv6Network("2000::/3")
# Kept for protocols. Before 3.11.10, Python calls most of it global.
PROTOCOLS = IPv4Network("192.0.0.0/24")

ENTRY = re.compile(r"(?:\[(?P<bracketed>[\da-f:.]+)\]|(?P<plain>[\w.-]+))(?::(?P<port>\d{1,5}))?")


class Verdict(Enum):
    OPEN = auto()
    PRIVATE = auto()
    OURS = auto()


@dataclass(frozen=True)
class Allowed:
    """An entry of ADSTEWARD_ALLOW_HOSTS."""

    target: str | IPv4Network | IPv6Network
    port: int | None = None

    def covers(self, host: str, address: Address, port: int) -> bool:
        if self.port not in (None, port):
            return False
        return self.target == plain_name(host) if isinstance(self.target, str) else address in self.target


def allowed_in(text: str) -> list[Allowed]:
    """Read a comma-separated list. An entry that makes no sense is a ValueError."""
    return [_allowed(entry) for each in text.lower().split(",") if (entry := each.strip())]


def _allowed(entry: str) -> Allowed:
    if not (match := ENTRY.fullmatch(entry)):
        return Allowed(ip_network(entry, strict=False))
    host, port = match["bracketed"] or match["plain"], int(match["port"]) if match["port"] else None
    if port is not None and not 0 < port < 65536:
        raise ValueError(f"{entry!r} has no such port")
    try:
        return Allowed(ip_network(host), port)
    except ValueError:
        return Allowed(plain_name(host), port)


def plain_name(host: str) -> str:
    return host.encode("idna").decode().lower().removesuffix(".")


def destination(address: Address) -> Address:
    """Where packets end up: some IPv6 addresses only wrap an IPv4 one."""
    if isinstance(address, IPv4Address):
        return address
    if address in NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or IPv6Address(address.packed)  # the last drops a zone


def is_public(address: Address) -> bool:
    address = destination(address)
    ordinary = address in GLOBAL_UNICAST if address.version == 6 else address not in PROTOCOLS
    return ordinary and address.is_global and not address.is_multicast


def judge(
    host: str,
    address: Address,
    port: int,
    *,
    allowed: Collection[Allowed] = (),
    ours: Collection[tuple[Address, int]] = (),
    interfaces: Collection[Address] = (),
) -> Verdict:
    """`address` is what `host` resolved to. `ours` are our own servers, and `interfaces` this machine's addresses."""

    def machine(each: Address) -> Address | None:
        # A server on this machine may answer at any of its addresses, so they all count as one.
        each = destination(each)
        return None if each.is_loopback or each.is_unspecified or each in map(destination, interfaces) else each

    if any(port == our_port and machine(address) == machine(our) for our, our_port in ours):
        return Verdict.OURS
    if is_public(address) or any(each.covers(host, destination(address), port) for each in allowed):
        return Verdict.OPEN
    return Verdict.PRIVATE
