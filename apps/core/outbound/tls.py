"""The certificate authorities that every protocol trusts."""

import os
import ssl
from functools import cache

import certifi


def authorities() -> str:
    """The path of their file."""
    return os.environ.get("SSL_CERT_FILE") or certifi.where()


def context() -> ssl.SSLContext:
    return _context(authorities())


@cache
def _context(path: str) -> ssl.SSLContext:
    return ssl.create_default_context(cafile=path)
