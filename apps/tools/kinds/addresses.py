"""An address with its placeholders filled."""

from collections.abc import Callable
from urllib.parse import unquote, unquote_plus, urlsplit

from django.utils.translation import gettext as _

from apps.tools.definition import PLACEHOLDER
from apps.tools.tool import BadArguments

# By placeholder, escaped. One whose value is null is absent.
Fillings = dict[str, str]


def own_keys(url: str) -> list[str]:
    keys = (each.partition("=")[0] for each in urlsplit(url).query.split("&"))
    return [unquote_plus(key) for key in keys if key and not PLACEHOLDER.search(key)]


def filled(url: str, fillings: Fillings, added: list[str], claim: Callable[[str, str], None]) -> str:
    """`added` follows the address's own query. `claim` is told each key that a placeholder makes, and which."""
    parts = urlsplit(url)
    path = "/".join(_segment(each, fillings) for each in parts.path.split("/"))
    query = []
    for pair in filter(None, parts.query.split("&")):
        key, _equals, value = pair.partition("=")
        if (alone := PLACEHOLDER.fullmatch(value)) and alone[1] not in fillings:
            continue
        if making := PLACEHOLDER.search(key):
            claim(unquote_plus(_text(key, fillings)), making[1])
        query.append(_text(pair, fillings))
    return parts._replace(path=path, query="&".join(query + added)).geturl()


def _segment(template: str, fillings: Fillings) -> str:
    segment = _text(template, fillings)
    # No escape helps: servers read these as a step to another resource.
    if (first := PLACEHOLDER.search(template)) and unquote(segment) in ("", ".", ".."):
        raise BadArguments(_("“%(name)s” is part of a path, so it cannot be empty, “.” or “..”.") % {"name": first[1]})
    return segment


def _text(template: str, fillings: Fillings) -> str:
    try:
        return PLACEHOLDER.sub(lambda found: fillings[found[1]], template)
    except KeyError as missing:
        raise BadArguments(_("The address needs a value for “%(name)s”.") % {"name": missing.args[0]}) from None
