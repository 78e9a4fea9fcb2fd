import time
from dataclasses import dataclass
from statistics import mode

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from apps.core.errors import Problem, TooLarge
from apps.core.yamls import read_yaml
from apps.tools.definition import MAX_DESCRIPTION, PLACEHOLDER, Auth, Definition, checked_url, define
from apps.tools.kinds.addresses import own_keys
from apps.tools.openapi.arguments import argument_of, fitted_to, named, parameters_of, place_of
from apps.tools.openapi.bodies import body_of
from apps.tools.openapi.document import Document, Operation, Skipped
from apps.tools.openapi.names import names_for
from apps.tools.openapi.outputs import output_of
from apps.tools.openapi.schemas import Schemas
from apps.tools.openapi.security import Security, spot_of
from apps.tools.openapi.servers import NoServer, address_of, server_of
from apps.tools.openapi.source import BrokenReference, Node, Source, is_true, mapping, text, texts

MAX_BYTES = 16 * 2**20
MAX_OPERATIONS = 2000
MAX_PATH = 1000
# Of computing. References let a small file describe a great deal.
MAX_SECONDS = 120
METHODS = ("GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH")
UNSUPPORTED = ("TRACE", "QUERY", "CONNECT")


@dataclass
class Entry:
    method: str
    path: str
    item: Node
    operation: Node

    @property
    def key(self) -> str:
        return f"{self.method} {self.path}"

    def note(self, key: str) -> str:
        return text(self.operation.get(key)) or text(self.item.get(key))


def read_document(data: bytes, base_url: str = "", source_url: str = "") -> Document:
    """`base_url` replaces the server and the base path. `source_url` is where the document was fetched."""
    base_url = checked_url(base_url) if base_url.strip() else ""
    source = source_in(data)
    entries, skipped = entries_in(source)
    names = names_for({each.key: text(each.operation.get("operationId")) for each in entries})
    schemas, security = Schemas(source), Security(source, [each.operation for each in entries])
    operations, servers, unplaced = [], [], None
    deadline = time.thread_time() + MAX_SECONDS
    for entry in entries:
        if time.thread_time() > deadline:
            raise TooLarge(_("This document takes too long to read. Split it."))
        try:
            server = base_url or server_of(source, entry.item, entry.operation, source_url)
            operations.append(operation_of(entry, names[entry.key], definition_of(entry, server, schemas, security)))
            servers.append(server)
        except Problem as problem:
            skipped.append(Skipped(entry.key, str(problem)))
            unplaced = problem if isinstance(problem, NoServer) else unplaced
    if unplaced and not operations:
        raise unplaced
    auths = [each.definition.auth.model_dump_json() for each in operations if each.definition.auth.type != "none"]
    return Document(
        title=text(mapping(source.root.get("info")).get("title"))[:100],
        base_url=mode(servers) if servers else base_url,
        auth=Auth.model_validate_json(mode(auths)) if auths else Auth(),
        operations=operations,
        skipped=skipped,
    )


def source_in(data: bytes) -> Source:
    if len(data) > MAX_BYTES:
        raise TooLarge(_("An OpenAPI document can have up to %(size)s.") % {"size": filesizeformat(MAX_BYTES)})
    root = mapping(read_yaml(data))
    if text(root.get("openapi") or root.get("swagger")).partition(".")[0] not in ("2", "3"):
        raise Problem(_("This is not an OpenAPI document of version 2.0, 3.0 or 3.1."))
    return Source(root)


def entries_in(source: Source) -> tuple[list[Entry], list[Skipped]]:
    entries, skipped = {}, []
    for path, given in mapping(source.root.get("paths")).items():
        try:
            item = {} if path.startswith("x-") else source.resolved(given)
        except BrokenReference as problem:
            skipped.append(Skipped(path, str(problem)))
            continue
        for method, operation in item.items():
            entry = Entry(method.upper(), path, item, mapping(operation))
            if entry.method in METHODS and isinstance(operation, dict):
                entries[entry.key] = entry
            elif entry.method in METHODS:
                skipped.append(Skipped(entry.key, _("It is not described.")))
            elif entry.method in UNSUPPORTED:
                skipped.append(Skipped(entry.key, _("Tools cannot use this method.")))
        if len(entries) + len(skipped) > MAX_OPERATIONS:
            raise TooLarge(_("An OpenAPI document can have up to %(limit)d operations.") % {"limit": MAX_OPERATIONS})
    if not (entries or skipped):
        raise Problem(_("The document has no operations."))
    return list(entries.values()), skipped


def operation_of(entry: Entry, name: str, definition: Definition) -> Operation:
    return Operation(
        key=entry.key,
        name=name,
        method=entry.method,
        path=entry.path,
        summary=" ".join((entry.note("summary") or entry.note("description")).split())[:200],
        tags=texts(entry.operation.get("tags")),
        deprecated=is_true(entry.operation.get("deprecated")),
        definition=definition,
    )


def definition_of(entry: Entry, server: str, schemas: Schemas, security: Security) -> Definition:
    if len(entry.path) > MAX_PATH:
        raise Problem(_("Its path is too long."))
    source = schemas.source
    parameters = parameters_of(source, entry.item, entry.operation)
    body = body_of(schemas, entry.method, entry.operation, parameters)
    given = [
        argument_of(source, each)
        for each in parameters
        if spot_of(each)[0] != "body" and not security.credential_in(each)
    ]
    url = address_of(server, entry.path, {each.name for each in given})
    arguments = named(fitted_to(PLACEHOLDER.findall(url), own_keys(url), given) + body.arguments)
    described = {
        "type": "object",
        "properties": {name: schemas.converted(each.schema) for name, each in arguments.items()},
        "required": [name for name, each in arguments.items() if each.required],
        **({} if body.others is None else {"additionalProperties": schemas.converted(body.others)}),
    }
    places = {name: place_of(name, each) for name, each in arguments.items()}
    notes = texts([entry.note("summary"), entry.note("description")])
    return define(
        {
            "kind": "http",
            "label": " ".join(entry.note("summary").split())[:100],
            "description": ("\n\n".join(notes) or entry.key)[:MAX_DESCRIPTION],
            "parameters": schemas.complete(described),
            "output": output_of(source, entry.operation),
            "http": {"url": url, "method": entry.method, "headers": body.headers, "body": body.kind, "places": places},
            "auth": security.auth_for(entry.operation, parameters).model_dump(),
        }
    )
