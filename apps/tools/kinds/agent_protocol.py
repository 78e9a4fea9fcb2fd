"""A remote agent, by Agent Protocol v1: make a task, and take its steps until the last."""

import json
import time
from typing import Any
from urllib.parse import quote, urlsplit

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.tools.credentials import Credential
from apps.tools.definition import Definition
from apps.tools.kinds.exchange import Request, content_of, exchange, failure, quoted
from apps.tools.tool import Arguments, ToolFailed

TASKS = "/ap/v1/agent/tasks"
MAX_STEPS = 20
POLL_SECONDS = 0.3


class Server:
    def __init__(self, definition: Definition, credential: Credential, seconds: float) -> None:
        assert definition.agent_protocol
        self.definition, self.credential = definition, credential
        self.deadline = time.monotonic() + seconds
        self.address = urlsplit(definition.agent_protocol.url)
        # People give the server, or any beginning of the protocol's path.
        path = self.address.path.rstrip("/")
        given = next(each for each in (TASKS, "/ap/v1/agent", "/ap/v1", "") if path.endswith(each))
        self.tasks = path.removesuffix(given) + TASKS

    def ask(self, path: str, needs: str, body: Arguments | None = None) -> dict[str, Any]:
        if (seconds := self.deadline - time.monotonic()) <= 0:
            facts = {"seconds": f"{self.definition.limits.seconds:g}"}
            raise ToolFailed(_("The agent did not finish in %(seconds)s seconds.") % facts, transient=True)
        url = self.address._replace(path=self.tasks + path).geturl()
        posted = Request("POST", url, {"Content-Type": "application/json"}, json.dumps(body).encode())
        request = Request("GET", url, {}) if body is None else posted
        response = exchange(self.definition, request, self.credential, seconds)
        if not response.is_success:
            raise failure(response, self.credential)
        answer = content_of(response)
        if not isinstance(answer, dict) or answer.get(needs) in (None, ""):
            said = quoted(answer, self.credential) or "—"
            raise ToolFailed(_("The answer is not Agent Protocol: %(said)s") % {"said": said})
        return answer


def send(definition: Definition, values: Arguments, credential: Credential, seconds: float) -> JsonValue:
    server = Server(definition, credential, seconds)
    added = {name: value for name, value in values.items() if name != "question"}
    task = server.ask("", "task_id", {"input": values["question"], "additional_input": added})
    steps, text = f"/{segment(task['task_id'])}/steps", ""
    for _taken in range(MAX_STEPS):
        step = server.ask(steps, "step_id", {})
        while step.get("status") in ("created", "running"):
            time.sleep(POLL_SECONDS)
            step = server.ask(f"{steps}/{segment(step['step_id'])}", "step_id")
        text = step["output"] if isinstance(step.get("output"), str) and step["output"].strip() else text
        if step.get("is_last"):
            return outcome(step, text, credential)
    raise ToolFailed(_("The agent did not finish in %(count)d steps.") % {"count": MAX_STEPS})


def segment(identifier: object) -> str:
    """The server's ids stay inside the path."""
    return quote(str(identifier), safe="").replace(".", "%2E")


def outcome(step: dict[str, Any], text: str, credential: Credential) -> JsonValue:
    """The protocol has no word for declining, so the envelope's `status` is read from the additional output."""
    more = step.get("additional_output")
    status = more.get("status") if isinstance(more, dict) else None
    if status == "failed":
        raise ToolFailed(_("The server reported a failure: %(reason)s") % {"reason": quoted(text, credential) or "—"})
    return {"status": "unsupported" if status == "unsupported" or not text else "success", "text": text}
