"""The addresses of an instance, in the forms that each library wants."""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def reachable(host: str) -> str:
    """An address at which this machine reaches a server bound to `host`."""
    return EVERY_INTERFACE.get(host, host)


def local_url(host: str, port: int) -> str:
    return f"http://{in_url(reachable(host))}:{port}"


def allowed_hosts(host: str, public_url: str) -> list[str]:
    public = urlsplit(public_url).hostname
    if host in EVERY_INTERFACE and not public:
        # Behind NAT or in a container, the name that users type cannot be known.
        return ["*"]
    return [*LOOPBACK, *(in_url(name) for name in (host, public) if name)]


def trusted_origins(public_url: str) -> list[str]:
    parts = urlsplit(public_url)
    return [f"{parts.scheme}://{parts.netloc.lower()}"] if public_url else []


def broker_url(redis_url: str) -> str:
    """Celery has its own words for a socket and its database number."""
    if not redis_url.startswith("unix://"):
        return redis_url
    return "redis+socket" + re.sub(r"(?<=[?&])db=", "virtual_host=", redis_url.removeprefix("unix"))


def own_servers(database_url: str, redis_url: str) -> list[tuple[str, int]]:
    """Where the servers that were named listen. One that we reach by its socket may have a port here as well."""
    servers = []
    for url, usual_port in ((database_url, "5432"), (redis_url, "6379")):
        if url:
            parts = urlsplit(url)
            options = dict(parse_qsl(parts.query))
            hosts = options.get("hostaddr") or options.get("host") or unquote(parts.hostname or "")
            ports = options.get("port") or parts.netloc.rpartition("@")[2].rpartition("]")[2].partition(":")[2]
            servers += [
                ("localhost" if host[:1] in ("", "/") else host, int(port or usual_port))
                for host in hosts.split(",")
                for port in ports.split(",")
            ]
    return servers
