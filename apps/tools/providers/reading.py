"""What a provider offers now. This is the part that reaches the network, and it writes nothing."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from apps.core import outbound
from apps.core.errors import Problem
from apps.core.text import read_json, storable
from apps.tools.checking import Schema, check_schema
from apps.tools.credentials import Credential, credential_for
from apps.tools.definition import MAX_DESCRIPTION, Auth, Definition, Remote, define, origin_of
from apps.tools.kinds.exchange import merged, with_query
from apps.tools.openapi import Document, Operation, Skipped, read_document
from apps.tools.openapi.reading import MAX_BYTES
from apps.tools.providers.models import Provider

if TYPE_CHECKING:
    from mcp import types

DOWNLOAD_SECONDS = 60


def read(provider: Provider) -> Document:
    if provider.kind == Provider.Kind.MCP:
        return read_server(provider)
    data = download(provider) if provider.url else bytes(provider.file.data)
    document = read_document(data, provider.base_url, provider.url)
    auth = provider.presentation
    return replace(
        document,
        operations=[replace(each, definition=presenting(each.definition, auth)) for each in document.operations],
    )


def download(provider: Provider) -> bytes:
    """A document is often kept on another server than the one it describes, which must not get the credential."""
    origin = origin_of(provider.url)
    credential = (
        credential_for(provider.presentation, origin, provider.secrets) if origin in provider.secrets else Credential()
    )
    with outbound.client(timeout=DOWNLOAD_SECONDS, max_bytes=MAX_BYTES) as client:
        answer = client.get(with_query(provider.url, credential.query), headers=merged(credential.headers))
    if answer.is_success:
        return answer.content
    message = _("The document could not be fetched: the server answered %(status)d.") % {"status": answer.status_code}
    if answer.status_code in (401, 403) and not credential.secret:
        message += " " + _("To send the credential with that request, give the same server as the base URL.")
    raise Problem(message)


def presenting(definition: Definition, auth: Auth) -> Definition:
    """With the operator's credential, or none. Many documents also list the key as a parameter, which it replaces."""
    content = definition.dump() | {"auth": auth.model_dump()}
    sent = Credential(auth)
    taken = {("header", name.lower()) for name in sent.headers} | {("query", name.lower()) for name in sent.query}
    assert definition.http
    for name in definition.parameters.get("properties", {}):
        place = definition.http.place_of(name)
        if (place.where, (place.name or name).lower()) in taken:
            parameters = content["parameters"]
            del parameters["properties"][name]
            parameters["required"] = [each for each in parameters.get("required", []) if each != name]
            content["http"]["places"].pop(name, None)
    return Definition.model_validate(content)


def read_server(provider: Provider) -> Document:
    # Imported on use: the MCP client takes long to load.
    from apps.tools.kinds import mcp

    credential = credential_for(provider.presentation, provider.origin, provider.secrets)
    offer = mcp.list_tools(Remote(url=provider.url), credential)
    operations, skipped = [], []
    for key, tool in {storable(each.name): each for each in offer.tools}.items():
        try:
            definition = definition_of(tool, provider, credential)
        except Problem as problem:
            skipped.append(Skipped(key, str(problem)))
        else:
            summary = definition.label or definition.description.partition("\n")[0]
            operations.append(Operation(key, key, "", "", summary, [], False, definition))
    return Document(credential.masked(offer.title), provider.url, Auth(), operations, skipped)


def definition_of(tool: "types.Tool", provider: Provider, credential: Credential) -> Definition:
    try:
        said: dict[str, Any] = read_json(tool.model_dump_json(exclude_none=True))
    except ValueError:
        raise Problem(_("This definition is too large, or nested too deeply.")) from None
    hints = said.get("annotations", {})
    return define(
        {
            "kind": "mcp",
            "label": credential.masked(said.get("title") or hints.get("title", ""))[:100],
            "description": credential.masked(said.get("description", "")).strip()[:MAX_DESCRIPTION],
            "parameters": without_dialect(said["input_schema"]),
            "output": usable(without_dialect(said.get("output_schema", {}))),
            "writes": not hints.get("read_only_hint"),
            "mcp": {"url": provider.url, "tool": said["name"]},
            "auth": provider.auth,
        }
    )


def without_dialect(schema: Schema) -> Schema:
    """Many servers name draft 7, and every schema here is read as 2020-12."""
    return {key: value for key, value in schema.items() if key != "$schema"}


def usable(output: Schema) -> Schema:
    """A tool works without a description of its output, so a faulty one is no reason to skip it."""
    try:
        check_schema(output)
    except Problem:
        return {}
    return output
