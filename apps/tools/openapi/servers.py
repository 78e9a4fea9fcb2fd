"""Where an operation is served."""

import re
from urllib.parse import urljoin, urlsplit

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.tools.definition import PLACEHOLDER
from apps.tools.openapi.source import Node, Source, listing, mapping, text, texts

# Routers' own ways to write a placeholder: {+path}, {path*}, {id:[0-9]+}.
DECORATED = re.compile(r"\{[+*]?([^{}:*+=]+)(?:[+*]|[:=](?:[^{}]|\{[\d,]+\})*)?\}")


class NoServer(Problem):
    pass


def server_of(source: Source, item: Node, operation: Node, source_url: str) -> str:
    """A relative one is relative to where the document was fetched."""
    try:
        if source.is_swagger:
            candidates = [swagger_server(source.root, operation, source_url)]
        else:
            servers = next(filter(None, (listing(each.get("servers")) for each in (operation, item, source.root))), [])
            candidates = [with_defaults(mapping(each)) for each in servers] or ["/"]
        for url in candidates:
            if (
                urlsplit(url := urljoin(source_url, url)).scheme in ("http", "https")
                and "{" not in urlsplit(url).netloc
            ):
                return url.rstrip("/")
    except ValueError:
        pass
    raise NoServer(_("The document does not say where its server is. Give the base URL."))


def swagger_server(root: Node, operation: Node, source_url: str) -> str:
    schemes, fetched = texts(operation.get("schemes") or root.get("schemes")), urlsplit(source_url)
    scheme = "https" if "https" in schemes else "http" if "http" in schemes else fetched.scheme or "https"
    path = "/" + text(root.get("basePath")).lstrip("/")
    host = text(root.get("host")).rstrip("/")
    return path if not host else host + path if "://" in host else f"{scheme}://{host}{path}"


def with_defaults(server: Node) -> str:
    def default(found: re.Match[str]) -> str:
        variable = mapping(mapping(server.get("variables")).get(found[1]))
        values = [variable["default"]] if "default" in variable else listing(variable.get("enum"))
        return text(values[0]) if values else found[0]

    return PLACEHOLDER.sub(default, text(server.get("url")) or "/")


def address_of(server: str, path: str, declared: set[str]) -> str:
    path = DECORATED.sub(lambda found: found[0] if found[0][1:-1] in declared else f"{{{found[1]}}}", path)
    # A fragment only tells apart operations that share a path.
    (base, _mark, shared), (path, _mark, own) = (each.partition("#")[0].partition("?") for each in (server, path))
    query = "&".join(filter(None, (shared, own)))
    return f"{base.rstrip('/')}/{path.removeprefix('/')}{'?' if query else ''}{query}"
