"""What one version of a registered tool says. It holds no secret, so it can be shown, compared and exported."""

import json
import re
from copy import deepcopy
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError, field_validator, model_validator

from apps.core.errors import Problem, TooLarge
from apps.core.punctuation import colon, semicolons
from apps.core.text import MAX_DEPTH, depth_of
from apps.sandbox import MAX_CODE
from apps.tools.checking import Schema, check_schema
from apps.tools.context import Variable

MAX_CHARACTERS = 500_000
MAX_DESCRIPTION = 2000
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
# These frame the request, so nothing in a definition may set them.
OWN_HEADERS = {"host", "content-length", "transfer-encoding", "connection", "upgrade", "te", "accept-encoding"}
SECRET_NAME = re.compile(
    r"(?i)(?:x[-_])?(?:(?:proxy-)?authorization|cookie|(?:api|app|access|auth|secret|private|client)?[-_]?(?:token|secret)"
    r"|(?:api|app|access|secret|private)[-_]?key|password|passwd)"
)
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
MAX_INSTRUCTIONS = 4000
AGENT_KINDS = ("agent", "agent_protocol")
# Every agent takes and gives the same.
AGENT_PARAMETERS = {
    "type": "object",
    "properties": {"question": {"type": "string", "title": "问题 / Question", "minLength": 1, "maxLength": 1000}},
    "required": ["question"],
}
AGENT_OUTPUT = {
    "type": "object",
    "properties": {"status": {"enum": ["success", "unsupported"]}, "text": {"type": "string"}},
    "required": ["status", "text"],
}

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"]
Where = Literal["path", "query", "header", "cookie", "body", "whole_body"]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Remote(Part):
    url: str = Field(max_length=2000)
    headers: dict[str, str] = {}

    @field_validator("url")
    @classmethod
    def is_plain(cls, url: str) -> str:
        return checked_url(url)

    @field_validator("headers")
    @classmethod
    def are_plain(cls, headers: dict[str, str]) -> dict[str, str]:
        for name in headers:
            check_header(name)
            check_not_secret(name)
        return headers


class Place(Part):
    """Where a value goes in a request. `style` and `explode` spell lists and objects as they do in OpenAPI."""

    where: Where
    # On the wire, when it is not the argument's own.
    name: str = ""
    style: Literal[
        "", "form", "simple", "label", "matrix", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject", "json"
    ] = ""
    explode: bool | None = None


class Http(Remote):
    method: Method = "GET"
    body: Literal["json", "form", "multipart", "text"] = "json"
    places: dict[str, Place] = {}

    @field_validator("method", mode="before")
    @classmethod
    def in_capitals(cls, method: object) -> object:
        return method.strip().upper() if isinstance(method, str) else method

    @property
    def placeholders(self) -> list[str]:
        return list(dict.fromkeys(PLACEHOLDER.findall(self.url)))

    def place_of(self, argument: str) -> Place:
        """Unless it is placed, a value fills its placeholder, or else goes where the method usually takes it."""
        if argument in self.places:
            return self.places[argument]
        if argument in self.placeholders:
            return Place(where="path")
        return Place(where="body" if self.method in ("POST", "PUT", "PATCH") else "query")


class Rpc(Remote):
    method: str = Field(min_length=1, max_length=200)
    # The values go as a list, in the order of the parameters, and not by name.
    by_position: bool = False


class Mcp(Remote):
    tool: str = Field(min_length=1, max_length=200)


class Agent(Part):
    """One that runs on the policy loop. Its tools are the definition's `calls`."""

    instructions: str = Field(max_length=MAX_INSTRUCTIONS, pattern=r"\S")
    # Without one, it searches no documents.
    scenario_id: UUID | None = None
    reads_reports: bool = False


class Auth(Part):
    """How the credential is presented. The credential itself is kept with the registration."""

    type: Literal["none", "key", "bearer", "basic"] = "none"
    # Of a key.
    where: Literal["header", "query"] = "header"
    name: str = Field("X-API-Key", min_length=1, max_length=200)
    username: str = Field("", max_length=200)

    @model_validator(mode="after")
    def can_be_sent(self) -> Self:
        if self.type == "key" and self.where == "header":
            check_header(self.name)
        return self


class Response(Part):
    """From an answer to the tool's output. Paths are those of plans, such as `data.items.0.name`."""

    # For servers that answer 200 whatever happened: the value that means success, and where they explain a failure.
    ok_path: str = ""
    ok_value: JsonValue = None
    error_path: str = ""
    # The part that matters, and then the output's fields by their paths in that part.
    root: str = ""
    fields: dict[str, str] = {}


class Limits(Part):
    # For the whole call, its retries included.
    seconds: float = Field(15, ge=0.1, le=120)
    retries: int = Field(2, ge=0, le=5)
    kilobytes: int = Field(1024, ge=1, le=10240)
    calls_a_minute: int = Field(600, ge=1, le=100_000)


class Definition(Part):
    kind: Literal["http", "rpc", "mcp", "python", "agent", "agent_protocol"]
    # What askers see. Blank shows the name.
    label: str = Field("", max_length=100)
    description: str = Field("", max_length=MAX_DESCRIPTION)
    parameters: Schema = {"type": "object"}
    output: Schema = {}
    # None leaves it to the kind: see `writes_itself`.
    writes: bool | None = None
    # Values that the server adds to the arguments, by name. A caller can set none of them.
    context: dict[str, Variable] = {}
    constants: dict[str, JsonValue] = {}
    http: Http | None = None
    rpc: Rpc | None = None
    mcp: Mcp | None = None
    agent: Agent | None = None
    agent_protocol: Remote | None = None
    code: str = Field("", max_length=MAX_CODE)
    # The tools that the code or the agent may call.
    calls: list[str] = Field([], max_length=50)
    auth: Auth = Auth()
    response: Response = Response()
    limits: Limits = Limits()

    @property
    def remote(self) -> Remote | None:
        return self.http or self.rpc or self.mcp or self.agent_protocol

    @property
    def origin(self) -> str:
        return origin_of(self.remote.url) if self.remote else ""

    @property
    def writes_itself(self) -> bool:
        """A call not known to read is taken to write. Code also writes when a tool that it may call does."""
        if self.writes is not None:
            return self.writes
        return self.http.method not in SAFE_METHODS if self.http else self.kind in ("rpc", "mcp")

    @property
    def fixed(self) -> set[str]:
        return {*self.context, *self.constants}

    def dump(self) -> dict[str, Any]:
        """As it is stored. Defaults are written out, so that a later change of one leaves stored versions alone."""
        return self.model_dump(mode="json")


def define(content: dict[str, Any]) -> Definition:
    """Check what an operator or an import gives, and complete it. A stored version is read by `model_validate`."""
    if depth_of(content) > MAX_DEPTH or len(json.dumps(content, ensure_ascii=False, default=str)) > MAX_CHARACTERS:
        raise TooLarge(_("This definition is too large, or nested too deeply."))
    try:
        definition = Definition.model_validate(content)
    except ValidationError as error:
        raise Problem(causes_of(error)) from None
    parts: dict[str, object] = {
        "http": definition.http,
        "rpc": definition.rpc,
        "mcp": definition.mcp,
        "python": definition.code.strip(),
    }
    parts |= {"agent": definition.agent, "agent_protocol": definition.agent_protocol}
    if [kind for kind, part in parts.items() if part] != [definition.kind]:
        facts = {"kind": definition.kind, "part": "code" if definition.kind == "python" else definition.kind}
        raise Problem(_("A tool of kind %(kind)s needs “%(part)s”, and nothing of the other kinds.") % facts)
    if definition.calls and definition.remote:
        raise Problem(_("Only code and defined agents can call other tools."))
    if definition.kind in AGENT_KINDS:
        complete_agent(definition)
    if definition.auth.type != "none" and definition.kind == "python":
        raise Problem(_("Code is given no credentials. Let it call an HTTP tool that has them."))
    for schema in (definition.parameters, definition.output):
        check_schema(schema)
    if definition.parameters.get("type", "object") != "object":
        raise Problem(_("The parameters must be a schema of type object."))
    if both := definition.context.keys() & definition.constants.keys():
        raise Problem(_("“%(name)s” cannot be both a context variable and a constant.") % {"name": min(both)})
    for name in definition.constants:
        check_not_secret((definition.http and definition.http.place_of(name).name) or name)
    definition.calls = sorted(set(definition.calls))
    definition.parameters = without_fixed({"type": "object", **definition.parameters}, definition.fixed)
    if definition.http:
        complete_http(definition, definition.http)
    return definition


def complete_agent(definition: Definition) -> None:
    if definition.agent and (definition.writes or definition.auth.type != "none"):
        raise Problem(_("A defined agent acts only through its tools, so it has no credential and does not write."))
    if "question" in definition.fixed or definition.response != Response():
        raise Problem(_("An agent takes a question and gives a text. Neither can be changed."))
    definition.parameters, definition.output = deepcopy(AGENT_PARAMETERS), deepcopy(AGENT_OUTPUT)


def without_fixed(parameters: Schema, fixed: set[str]) -> Schema:
    """What the server fills in is not offered to callers."""
    if "properties" in parameters:
        parameters["properties"] = {name: each for name, each in parameters["properties"].items() if name not in fixed}
    if "required" in parameters:
        parameters["required"] = [name for name in parameters["required"] if name not in fixed]
    return parameters


def complete_http(definition: Definition, http: Http) -> None:
    """Every placeholder must get a value, so one that nothing describes becomes a required argument."""
    filling = {place.name or name: name for name, place in http.places.items() if place.where == "path"}
    for name, place in http.places.items():
        if place.where == "header":
            check_header(place.name or name)
        elif place.where == "path" and (place.name or name) not in http.placeholders:
            raise Problem(_("The address has no placeholder {%(name)s}.") % {"name": place.name or name})
    bodies = [place.where for place in http.places.values() if place.where in ("body", "whole_body")]
    if "whole_body" in bodies and len(bodies) > 1:
        raise Problem(_("A field that is the whole body cannot share it with another."))
    for placeholder in http.placeholders:
        name = filling.get(placeholder, placeholder)
        if http.place_of(name).where != "path":
            raise Problem(_("Nothing fills the placeholder {%(name)s}.") % {"name": placeholder})
        if name not in definition.fixed:
            described = definition.parameters.setdefault("properties", {})
            described.setdefault(name, {"type": ["string", "integer"]})
            if name not in definition.parameters.get("required", []):
                definition.parameters["required"] = [*definition.parameters.get("required", []), name]


def causes_of(error: ValidationError) -> str:
    return semicolons(colon(".".join(map(str, each["loc"])), each["msg"]) for each in error.errors()[:10])


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url := url.strip())
        is_web = parts.scheme in ("http", "https") and parts.hostname and ("{" in parts.netloc or parts.port != 0)
    except ValueError:
        is_web = False
    if not is_web:
        raise Problem(_("The address must begin with http:// or https://."))
    if "{" in parts.netloc:
        raise Problem(_("A placeholder cannot stand for the server. Put it in the path or the query."))
    if "@" in parts.netloc:
        raise Problem(_("The address cannot hold a password. Give it as the tool's credential."))
    for name, value in parse_qsl(parts.query):
        if not PLACEHOLDER.fullmatch(value):
            check_not_secret(name)
    return url


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()


def check_header(name: str) -> None:
    if not HEADER_NAME.fullmatch(name) or name.lower() in OWN_HEADERS:
        raise Problem(_("“%(name)s” cannot be the name of a header.") % {"name": name})


def check_not_secret(name: str) -> None:
    if SECRET_NAME.fullmatch(name):
        message = _("“%(name)s” looks like a secret. Give it as the tool's credential, which is stored encrypted.")
        raise Problem(message % {"name": name})
