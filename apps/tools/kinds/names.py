"""Who set each name in a request, so that no argument takes the place of what the server put there."""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _

from apps.tools.definition import Definition, Where
from apps.tools.tool import BadArguments

SERVER = None
EVERYWHERE: tuple[Where, ...] = ("path", "query", "cookie", "body")


class Names:
    def __init__(self, definition: Definition) -> None:
        self._fixed = definition.fixed
        self._owners: dict[tuple[Where, str], str | None] = {}
        self._reserved: set[tuple[Where, tuple[str, ...]]] = set()

    def reserve(self, where: Where, name: str) -> None:
        self._owners[_spot(where, name)] = SERVER
        self._reserved.add((where, _as_read(name)))

    def claim(self, where: Where, name: str, argument: str, *, wary_of: Collection[Where]) -> None:
        """Fixed values must claim theirs first.

        A name that the caller chose, and not the operator, must not even resemble one reserved in `wary_of`: servers
        merge the query with the body, ignore letter case, and read `id[]` as `id`.
        """
        if argument in self._fixed:
            self.reserve(where, name)
            return
        owner, read = self._owners.setdefault(_spot(where, name), argument), _as_read(name)
        alike = (read[: len(each)] == each[: len(read)] for place, each in self._reserved if place in wary_of)
        if owner is SERVER or any(alike):
            raise BadArguments(_("“%(name)s” is filled in by the server, and cannot be given.") % {"name": name[:100]})
        if owner != argument:
            raise BadArguments(_("“%(name)s” is given twice.") % {"name": name[:100]})


def _spot(where: Where, name: str) -> tuple[Where, str]:
    # CGI and WSGI give `X-User` and `X_User` the same name.
    return where, name.lower().replace("_", "-") if where == "header" else name


def _as_read(name: str) -> tuple[str, ...]:
    """PHP ends a name at NUL, and turns its dots and spaces into underscores."""
    plain = re.sub(r"[ .]", "_", name.partition("\0")[0].strip().casefold())
    return tuple(re.findall(r"[^\[\]]+", plain)) or ("",)
