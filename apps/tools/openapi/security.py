"""Security schemes, as the one credential that a tool has."""

import re
from collections import Counter
from contextlib import suppress

from apps.core.errors import Problem
from apps.tools.definition import Auth
from apps.tools.openapi.source import Node, Source, is_true, listing, mapping, text

# Many documents declare their credential as a parameter, and no scheme.
KEY_NAME = re.compile(r"(?i)(x[-_])?(api[-_]?key|access[-_]?token)")


class Security:
    def __init__(self, source: Source, operations: list[Node]) -> None:
        self.root = source.root
        declared = self.root.get("securityDefinitions") or mapping(self.root.get("components")).get("securitySchemes")
        self.schemes: dict[str, Auth] = {}
        # By where their parameters would be.
        self.keys: dict[tuple[str, str], Auth] = {}
        for name, each in mapping(declared).items():
            with suppress(Problem, ValueError):
                if auth := auth_of(scheme := source.resolved(each)):
                    self.schemes[name] = auth
                    self.keys[spot_of(scheme)] = auth
        self.uses = Counter(name for operation in operations for name in self._offered(operation))

    def auth_for(self, operation: Node, parameters: list[Node]) -> Auth:
        """Given a choice, the scheme that most operations take, as they will share one credential."""
        if offered := self._offered(operation):
            return self.schemes[max(offered, key=self.uses.__getitem__)]
        return next(filter(None, map(self.credential_in, parameters)), Auth())

    def credential_in(self, parameter: Node) -> Auth | None:
        where, name = spot = spot_of(parameter)
        if spot in self.keys:
            return self.keys[spot]
        is_key = where in ("header", "query") and is_true(parameter.get("required")) and KEY_NAME.fullmatch(name)
        return key_in(parameter) if is_key or spot == ("header", "authorization") else None

    def _offered(self, operation: Node) -> list[str]:
        choices = listing(operation.get("security", self.root.get("security")))
        return [name for choice in choices for name in mapping(choice) if name in self.schemes]


def spot_of(node: Node) -> tuple[str, str]:
    where, name = text(node.get("in")).lower(), text(node.get("name"))
    return where, name.lower() if where == "header" else name


def auth_of(scheme: Node) -> Auth | None:
    match text(scheme.get("type")).lower(), text(scheme.get("scheme")).lower():
        case ("basic", _) | ("http", "basic"):
            return Auth(type="basic")
        case ("oauth2" | "openidconnect", _) | ("http", "bearer"):
            return Auth(type="bearer")
        case ("apikey", _):
            return key_in(scheme)
    return None


def key_in(node: Node) -> Auth:
    where = spot_of(node)[0]
    name = "Cookie" if where == "cookie" else text(node.get("name"))
    return Auth(type="key", where="query" if where == "query" else "header", name=name)
