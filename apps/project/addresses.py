"""The names by which browsers reach this instance."""

from urllib.parse import urlsplit

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def local_url(host: str, port: int) -> str:
    """An address at which this machine reaches a server bound to `host`."""
    return f"http://{in_url(EVERY_INTERFACE.get(host, host))}:{port}"


def allowed_hosts(host: str, public_url: str) -> list[str]:
    public = urlsplit(public_url).hostname
    if host in EVERY_INTERFACE and not public:
        # Behind NAT or in a container, the name that users type cannot be known.
        return ["*"]
    return [*LOOPBACK, *(in_url(name) for name in (host, public) if name)]


def trusted_origins(public_url: str) -> list[str]:
    parts = urlsplit(public_url)
    return [f"{parts.scheme}://{parts.netloc.lower()}"] if public_url else []
