"""The one check of an address, for HTTP, SQL and queues alike."""

import re
import socket
from ipaddress import ip_address

import psutil
from django.conf import settings
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.outbound.rules import Address, Verdict, allowed_in, judge

# Drivers read anything more as a socket's path, a list of hosts or further options.
HOST = re.compile(r"[\w.-]{1,253}|([\da-fA-F]{0,4}:){2,8}[\da-fA-F.]{0,15}")


class Refused(Problem):
    """The address may not be reached, so trying again will not help."""


class Unreachable(Problem):
    """The server did not answer, or not to the end."""


class NotConnected(Unreachable):
    """The server was sent nothing."""


def checked_addresses(host: str, port: int) -> list[str]:
    """The IP addresses of `host` that may be reached. Connect to these: the name may resolve otherwise next time."""
    if not HOST.fullmatch(host) or not 0 < port < 65536:
        raise Refused(_("That is not a host name or an IP address with a port from 1 to 65535."))
    allowed = allowed_in(settings.ALLOW_HOSTS)
    ours = [(each, port) for name, our_port in settings.OWN_SERVERS if our_port == port for each in _resolve(name)]
    interfaces = _interfaces() if ours else []
    verdicts = {
        address: judge(host, address, port, allowed=allowed, ours=ours, interfaces=interfaces)
        for address in _resolve(host)
    }
    server = {"server": server_name(host, port)}
    if Verdict.OURS in verdicts.values():
        raise Refused(_("%(server)s is AdSteward's own database or queue, which is never open to this.") % server)
    if Verdict.OPEN not in verdicts.values():
        raise Refused(
            _("%(server)s is a private address. To allow it, the administrator adds it to ADSTEWARD_ALLOW_HOSTS.")
            % server
        )
    return [str(address) for address, verdict in verdicts.items() if verdict is Verdict.OPEN]


def checked_address(host: str, port: int) -> str:
    """The first of them, for a driver that takes only one."""
    return checked_addresses(host, port)[0]


def server_name(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _resolve(host: str) -> list[Address]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise NotConnected(_("The host %(host)s was not found.") % {"host": host}) from None
    # IPv4 first: many servers have a name in both families, and listen only in that one.
    return sorted((ip_address(each[4][0]) for each in found), key=lambda address: address.version)


def _interfaces() -> list[Address]:
    every = (each for addresses in psutil.net_if_addrs().values() for each in addresses)
    return [ip_address(each.address) for each in every if each.family in (socket.AF_INET, socket.AF_INET6)]
