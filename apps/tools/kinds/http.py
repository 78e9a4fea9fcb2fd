"""HTTP tools: each value goes to its place in a request, and stays a value there."""

from urllib.parse import quote

import httpx
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.tools.credentials import Credential
from apps.tools.definition import Definition, Http, Place, Where
from apps.tools.kinds import addresses
from apps.tools.kinds.exchange import NOT_IN_HEADER, Request, content_of, exchange, failure
from apps.tools.kinds.names import EVERYWHERE, Names
from apps.tools.kinds.styles import Escape, Pair, as_json, as_text, in_cookie, in_url, joined, pairs
from apps.tools.tool import Arguments, BadArguments


def send(definition: Definition, values: Arguments, credential: Credential, seconds: float) -> JsonValue:
    assert definition.http
    try:
        request = Builder(definition, definition.http, credential).request(values)
    except ValueError:
        raise BadArguments(_("An argument holds a character or a number that cannot be sent.")) from None
    response = exchange(definition, request, credential, seconds)
    # 303 is how some servers say that a write is done.
    if not (response.is_success or response.status_code == httpx.codes.SEE_OTHER):
        raise failure(response, credential)
    return content_of(response)


class Builder:
    def __init__(self, definition: Definition, http: Http, credential: Credential) -> None:
        self.http, self.fixed = http, definition.fixed
        self.schemas = definition.parameters.get("properties", {})
        self.described = {*self.schemas, *http.places}
        self.fillings: addresses.Fillings = {}
        self.query: list[Pair] = []
        self.cookies: list[Pair] = []
        self.headers: dict[str, str] = {}
        # A JSON or text body is made of `members`, and a form of `fields`.
        self.members: dict[str, JsonValue] = {}
        self.fields: list[Pair] = []
        self.files: set[str] = set()
        self.whole: list[JsonValue] = []
        self.names = Names(definition)
        for name in (*addresses.own_keys(http.url), *credential.query):
            self.names.reserve("query", name)
        for name, value in (*http.headers.items(), *credential.headers.items()):
            self.names.reserve("header", name)
            for cookie in value.split(";") if name.lower() == "cookie" else ():
                self.names.reserve("cookie", cookie.partition("=")[0].strip())

    def request(self, values: Arguments) -> Request:
        for argument in sorted(values, key=lambda each: each not in self.fixed):
            self.put(argument, values[argument])
        if self.cookies:
            self.headers["Cookie"] = "; ".join(f"{quote(name, safe='!#$&*+^|')}={text}" for name, text in self.cookies)
        url = addresses.filled(self.http.url, self.fillings, url_encoded(self.query), self.claim_key)
        if not (body := self.body()):
            return Request(self.http.method, url, self.headers)
        content_type, content = body
        return Request(self.http.method, url, {"Content-Type": content_type, **self.headers}, content)

    def put(self, argument: str, value: JsonValue) -> None:
        place = self.http.place_of(argument)
        name = place.name or argument
        match place.where:
            case "path" if value is not None:
                self.claim("path", name, argument)
                self.fillings[name] = joined(name, value, place, in_url)
            case "header" if value is not None:
                self.claim("header", name, argument)
                self.headers[name] = header_text(argument, joined(name, value, place, str))
            case "query":
                self.query += self.claimed_pairs(argument, name, value, place, in_url)
            case "cookie":
                self.cookies += self.claimed_pairs(argument, name, value, place, in_cookie)
            case "body":
                self.put_in_body(argument, name, value, place)
            case "whole_body" if value is not None:
                self.whole.append(value)
                for key, member in value.items() if isinstance(value, dict) else ():
                    self.put_in_body(argument, key, member, place.model_copy(update={"where": "body"}))

    def put_in_body(self, argument: str, name: str, value: JsonValue, place: Place) -> None:
        if self.http.body in ("json", "text"):
            if self.http.place_of(argument).where == "whole_body":
                # A resource may well repeat the id that is in its address.
                self.names.claim("body", name, argument, wary_of=["body"])
            else:
                self.claim("body", name, argument)
            self.members[name] = value
            return
        self.fields += self.claimed_pairs(argument, name, value, place, in_url if self.http.body == "form" else str)
        if is_file(self.schemas.get(argument)):
            self.files.add(name)

    def claimed_pairs(self, argument: str, name: str, value: JsonValue, place: Place, escape: Escape) -> list[Pair]:
        spelt = pairs(name, value, place, escape)
        for key, _text in spelt:
            self.claim(place.where, key, argument)
        return spelt

    def claim(self, where: Where, name: str, argument: str) -> None:
        is_own = name == (self.http.place_of(argument).name or argument)
        self.names.claim(where, name, argument, wary_of=() if is_own and argument in self.described else EVERYWHERE)

    def claim_key(self, key: str, placeholder: str) -> None:
        self.names.claim("query", key, placeholder, wary_of=EVERYWHERE)

    def body(self) -> tuple[str, bytes] | None:
        """The content type, and the content."""
        kind = self.http.body
        # Without one, a server that expects optional fields finds no JSON at all.
        takes_fields = any(self.http.place_of(each).where == "body" for each in self.described)
        if not (self.whole or self.members or self.fields or (kind == "json" and takes_fields)):
            return None
        is_indivisible = self.whole and not isinstance(self.whole[0], dict)
        if is_indivisible and (self.members or kind in ("form", "multipart")):
            raise BadArguments(_("This body is made of named fields, so it must be given as an object."))
        if kind == "form":
            return "application/x-www-form-urlencoded", "&".join(url_encoded(self.fields)).encode()
        if kind == "multipart":
            parts = [(name, (name if name in self.files else None, text.encode())) for name, text in self.fields]
            encoded = httpx.Request("POST", "/", files=parts)
            return encoded.headers.get("Content-Type", "multipart/form-data"), encoded.read()
        content = self.whole[0] if is_indivisible else self.members
        if kind == "json":
            return "application/json", as_json(content).encode()
        if not self.whole:
            if len(self.members) > 1:
                raise BadArguments(_("A text body takes one value."))
            (content,) = self.members.values()
        return None if content is None else ("text/plain; charset=utf-8", as_text(content).encode())


def url_encoded(spelt: list[Pair]) -> list[str]:
    return [f"{in_url(name)}={text}" for name, text in spelt]


def header_text(argument: str, text: str) -> str:
    if NOT_IN_HEADER.search(text):
        message = _("“%(name)s” goes into a header, so it cannot hold line breaks or control characters.")
        raise BadArguments(message % {"name": argument})
    return text.encode().decode()  # refuses half a surrogate pair


def is_file(schema: object) -> bool:
    return isinstance(schema, dict) and (schema.get("format") == "binary" or is_file(schema.get("items")))
