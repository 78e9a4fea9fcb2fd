"""The group robots of DingTalk, Feishu and WeCom. Each refuses a message in the body of a 200."""

import base64
import hmac
import json
import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.core import outbound
from apps.core.errors import Problem
from apps.core.outbound.addresses import NotConnected
from apps.core.secrets import without
from apps.core.text import read_json
from apps.outbox.message import Line, Message, NotNow, one_line
from apps.outbox.models import Kind

SECONDS = 15
LONGEST_TITLE, LONGEST_LINE = 100, 600
# Their Markdown has no dependable escape, so marks become their full-width twins.
TWINS = {ord(mark): ord(mark) + 0xFEE0 for mark in "@<>[]*_`#\\|~&"}
# What the clients would turn into a link by themselves: a scheme, a host name or an IP address.
LINK = re.compile(r":(?=//)|(?<=[\w-])\.(?=[A-Za-z]{2})|\.(?=\d{1,3}\.\d{1,3}\.\d)")

Body = dict[str, Any]


def inert(text: str, longest: int = LONGEST_LINE) -> str:
    text = LINK.sub(lambda mark: chr(ord(mark[0]) + 0xFEE0), one_line(text)).translate(TWINS)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def markdown(message: Message, gap: str) -> str:
    lines = [f"**{inert(line.text)}**" if line.is_heading else inert(line.text) for line in message.lines]
    link = [f"[{_('Open in AdSteward')}]({message.url})"] if message.url else []
    return gap.join([f"### {inert(message.title, LONGEST_TITLE)}", *lines, *link])


def for_dingtalk(message: Message) -> Body:
    content = {"title": inert(message.title, LONGEST_TITLE), "text": markdown(message, "\n\n")}
    return {"msgtype": "markdown", "markdown": content}


def for_wecom(message: Message) -> Body:
    return {"msgtype": "markdown", "markdown": {"content": markdown(message, "\n")}}


def for_feishu(message: Message) -> Body:
    rows = [[{"tag": "text", "text": "\n" * line.is_heading + inert(line.text)}] for line in message.lines]
    if message.url:
        rows.append([{"tag": "a", "text": _("Open in AdSteward"), "href": message.url}])
    post = {"title": inert(message.title, LONGEST_TITLE), "content": rows}
    return {"msg_type": "post", "content": {"post": {"zh_cn": post}}}


def digest(key: str, text: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()


def signed_for_dingtalk(url: httpx.URL, body: Body, secret: str) -> tuple[httpx.URL, Body]:
    stamp = str(int(timezone.now().timestamp() * 1000))
    return url.copy_merge_params({"timestamp": stamp, "sign": digest(secret, f"{stamp}\n{secret}")}), body


def signed_for_feishu(url: httpx.URL, body: Body, secret: str) -> tuple[httpx.URL, Body]:
    # The text is the key here, and what it signs is empty.
    stamp = str(int(timezone.now().timestamp()))
    return url, {"timestamp": stamp, "sign": digest(f"{stamp}\n{secret}", ""), **body}


@dataclass(frozen=True)
class Robot:
    shape: Callable[[Message], Body]
    # Of the whole body, with room left for a signature.
    max_bytes: int
    code_key: str
    reason_key: str
    # "Busy" and "too often".
    passing_codes: tuple[int, ...]
    sign: Callable[[httpx.URL, Body, str], tuple[httpx.URL, Body]] | None = None


ROBOTS: dict[str, Robot] = {
    Kind.DINGTALK: Robot(for_dingtalk, 19_800, "errcode", "errmsg", (-1, 130101, 410100), signed_for_dingtalk),
    Kind.FEISHU: Robot(for_feishu, 19_800, "code", "msg", (11232,), signed_for_feishu),
    Kind.WECOM: Robot(for_wecom, 4096, "errcode", "errmsg", (-1, 45009)),
}


def encoded(body: Body) -> bytes:
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()


def fitted(robot: Robot, message: Message) -> Body:
    """With as many whole lines as the robot takes."""

    def first(count: int) -> Body:
        rest = [Line(text=_("The rest is in the app."))] if count < len(message.lines) else []
        return robot.shape(message.model_copy(update={"lines": message.lines[:count] + rest}))

    counts = range(1, len(message.lines) + 1)
    return first(bisect_right(counts, robot.max_bytes, key=lambda count: len(encoded(first(count)))))


def send(kind: str, address: str, secret: str, message: Message) -> None:
    robot = ROBOTS[kind]
    url, body = httpx.URL(address), fitted(robot, message)
    if secret and robot.sign:
        url, body = robot.sign(url, body, secret)
    try:
        with outbound.client(timeout=SECONDS, max_bytes=2**16, follow_redirects=False) as client:
            answer = client.post(url, content=encoded(body), headers={"Content-Type": "application/json"})
    except NotConnected as problem:
        raise NotNow(str(problem)) from None
    except outbound.Unreachable as problem:
        raise Problem(f"{problem} {_('The message may have arrived, so it is not sent again.')}") from None
    tokens = [each for each in (*url.params.values(), url.path.rpartition("/")[2]) if len(each) >= 8]
    check(robot, answer, [secret, *tokens])


def check(robot: Robot, answer: httpx.Response, secrets: list[str]) -> None:
    said = None
    with suppress(ValueError):
        said = read_json(answer.content)
    code = said.get(robot.code_key) if isinstance(said, dict) else None
    if code == 0 and answer.is_success:
        return
    if code and isinstance(said, dict):
        reason = without(f"{said.get(robot.reason_key, '')} ({code})", *secrets)
        text = _("The robot refused the message: %(reason)s") % {"reason": reason}
    else:
        text = _("The address answered with HTTP %(status)d, and not as this kind of robot does.")
        text %= {"status": answer.status_code}
    raise (NotNow if code in robot.passing_codes or answer.status_code in (429, 502, 503) else Problem)(text)
