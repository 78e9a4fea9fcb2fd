"""DingTalk documents, through the wiki and document APIs of its open platform."""

import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote, urlsplit

import httpx
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from apps.core.errors import Problem
from apps.core.outbound.fields import AddressField, SecretField
from apps.core.secrets import without
from apps.knowledge.connectors.base import Connector, Listed, Settings
from apps.knowledge.connectors.dingtalk_blocks import Element, markdown
from apps.knowledge.connectors.service import MAX_DOCUMENTS, Service, Shape, check_count

API = "https://api.dingtalk.com"
PAGE = 50
RENEW_EARLY_SECONDS = 300
# Times of editing may be whole minutes, so until that minute is over a second edit would look the same.
UNSETTLED_SECONDS = 120


class DingTalkForm(forms.Form):
    url = AddressField(
        label=gettext_lazy("Link"),
        help_text=gettext_lazy("Of a knowledge base, a folder or a document. Everything beneath it is read."),
    )
    client_id = forms.CharField(
        label=gettext_lazy("Client ID"),
        max_length=200,
        help_text=gettext_lazy(
            "Of an internal app with the permissions Wiki.Workspace.Read, Wiki.Node.Read and Storage.File.Read."
        ),
    )
    client_secret = SecretField(label=gettext_lazy("Client secret"), help_text=gettext_lazy("Of the same app."))
    operator_id = forms.CharField(
        label=gettext_lazy("Reader's unionId"),
        max_length=200,
        help_text=gettext_lazy("The app reads what this member of your DingTalk organisation may read."),
    )


class Answer(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Token(Answer):
    access_token: str
    expire_in: int


class Refusal(Answer):
    code: str = ""
    message: str = ""


class Node(Answer):
    node_id: str
    type: str
    name: str = ""
    extension: str | None = None
    url: str | None = None
    has_children: bool | None = None
    modified_time: str | None = None
    modified_timestamp: int | None = None


class OneNode(Answer):
    node: Node


class Nodes(Answer):
    nodes: list[Node]
    next_token: str | None = None


class Workspace(Answer):
    root_node_id: str


class OneWorkspace(Answer):
    workspace: Workspace


class Blocks(Answer):
    data: list[Element]


class Content(Answer):
    success: bool = True
    result: Blocks


def _refusal(response: httpx.Response) -> Refusal:
    if response.is_error:
        with suppress(ValidationError):
            return Refusal.model_validate_json(response.content)
    return Refusal()


class Wiki:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.service = Service(_("DingTalk"), API, throttled=lambda response: "QpsLimit" in _refusal(response).code)
        self.token, self.renew_at = "", 0.0

    def nodes(self) -> Iterator[Node]:
        """What the link names, and all beneath it. Documents can have children too."""
        link = self.settings["url"]
        if space := re.match(r"/i/spaces/([\w-]+)", urlsplit(link).path):
            root = self._call(OneWorkspace, f"/v2.0/wiki/workspaces/{space[1]}").workspace.root_node_id
            waiting = deque(self._children(root))
        else:
            waiting = deque([self._call(OneNode, "/v2.0/wiki/nodes/queryByUrl", body={"url": link}).node])
        seen = set()
        while waiting:
            if (node := waiting.popleft()).node_id not in seen:
                seen.add(node.node_id)
                check_count(len(seen))
                yield node
                if node.has_children or (node.type == "FOLDER" and node.has_children is None):
                    waiting += self._children(node.node_id)

    def text(self, node: Node) -> str:
        content = self._call(Content, f"/v1.0/doc/suites/documents/{quote(node.node_id, safe='')}/blocks")
        if content.success:
            with suppress(ValidationError):
                return markdown(content.result.data)
        raise self.service.unexpected()

    def _children(self, parent: str) -> Iterator[Node]:
        cursor: dict[str, str] = {}
        for _page in range(MAX_DOCUMENTS // PAGE + 1):
            page = self._call(Nodes, "/v2.0/wiki/nodes", {"parentNodeId": parent, "maxResults": PAGE, **cursor})
            yield from page.nodes
            if not page.next_token:
                return
            if page.next_token == cursor.get("nextToken"):
                break
            cursor = {"nextToken": page.next_token}
        raise self.service.unexpected()

    def _call(self, shape: type[Shape], path: str, params: Settings | None = None, body: Any = None) -> Shape:
        def send() -> httpx.Response:
            return self.service.request(
                "POST" if body else "GET",
                path,
                {"x-acs-dingtalk-access-token": self.token},
                params={"operatorId": self.settings["operator_id"], **(params or {})},
                json=body,
            )

        if not self.token or time.monotonic() >= self.renew_at:
            self._renew()
        if _refusal(response := send()).code == "InvalidAuthentication":
            self._renew()
            response = send()
        return self._read(shape, response)

    def _renew(self) -> None:
        app = {"appKey": self.settings["client_id"], "appSecret": self.settings["client_secret"]}
        token = self._read(Token, self.service.request("POST", "/v1.0/oauth2/accessToken", {}, json=app))
        self.token, self.renew_at = token.access_token, time.monotonic() + token.expire_in - RENEW_EARLY_SECONDS

    def _read(self, shape: type[Shape], response: httpx.Response) -> Shape:
        if response.status_code == 200:
            return self.service.read(shape, response.content)
        refusal = _refusal(response)
        if refusal.code == "invalidClientIdOrSecret":
            raise Problem(_("DingTalk does not accept the client ID and secret."))
        if refusal.code.endswith("ApiCountLimitForOrg"):
            raise Problem(_("Your DingTalk organisation has used up this month's API calls."))
        # Its own words name the permission that is missing.
        words = f"HTTP {response.status_code} {refusal.code} {refusal.message}"
        reason = without(words, self.settings["client_secret"], self.token)
        raise Problem(_("DingTalk refused: %(reason)s") % {"reason": reason})


def _version(node: Node) -> str:
    if not node.modified_timestamp:
        return node.modified_time or ""
    return str(node.modified_timestamp) if time.time() - node.modified_timestamp / 1000 > UNSETTLED_SECONDS else ""


def listing(settings: Settings) -> Iterator[Listed]:
    wiki = Wiki(settings)
    for node in wiki.nodes():
        if node.extension == "adoc":
            title = node.name.removesuffix(".adoc")
            yield Listed(node.node_id, title, partial(wiki.text, node), node.url or "", _version(node))


DINGTALK = Connector(
    "dingtalk",
    gettext_lazy("DingTalk documents"),
    gettext_lazy("The online documents of a DingTalk knowledge base or folder."),
    DingTalkForm,
    secrets=("client_secret",),
    listing=listing,
)
