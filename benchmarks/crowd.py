"""Advertisers who use the chat's socket as its page does, and check all that it sends them."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from uuid import uuid5

from django.conf import settings
from django.test import Client
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from apps.accounts.actions import add_member
from apps.accounts.models import Member, Role
from apps.ads.actions import grant
from apps.ads.models import AdAccount
from apps.chat.models import Event
from apps.chat.routing import SOCKET_PATH

# The page's own: while it waits for an answer, and otherwise.
SYNC_SECONDS, IDLE_SYNC_SECONDS = 2, 15
# Only so that a hang ends the run.
PATIENCE = 300
STATE = re.compile(r'name="conversation" value="([^"]+)" data-seen="(\d+)"')
ARTICLE = re.compile(r'(beforeend:#entries">)?\s*<article id="turn-([^"]+)"([^>]*)>(.*?)</article>', re.DOTALL)
THINKING = re.compile("Thinking|正在思考")
STEPS = re.compile(r'<ol class="steps">(.*?)</ol>', re.DOTALL)


@dataclass
class Asked:
    text: str
    began: float
    # How it looked last.
    html: str = ""
    refused: str = ""
    seconds: float = 0
    # Until the model's step is shown, which is all of the turn that the server itself spends.
    until_model: float = 0
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self) -> None:
        self.seconds = self.seconds or time.perf_counter() - self.began
        self.ended.set()


class Advertiser:
    def __init__(self, operator: Member, number: int) -> None:
        self.member = add_member(operator.organisation, f"advertiser{number}", Role.ADVERTISER)
        grant(operator, AdAccount.objects.get(), self.member)
        (browser := Client()).force_login(self.member)
        self.cookie = f"{settings.SESSION_COOKIE_NAME}={browser.cookies[settings.SESSION_COOKIE_NAME].value}"
        self.numbers, self.conversation, self.seen = count(), None, 0
        self.unanswered, self.sent_at = 0, 0.0
        # By the id of the turn, in the order of asking.
        self.turns: dict[str, Asked] = {}
        self.arrived: list[str] = []
        self.faults: Counter[str] = Counter()

    async def open(self, url: str, pause: float) -> None:
        self.socket = await connect(
            url.replace("http", "ws", 1) + SOCKET_PATH,
            origin=url,
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            open_timeout=PATIENCE,
            ping_interval=None,
        )
        self.tasks = [asyncio.create_task(self.listen()), asyncio.create_task(self.beat(pause))]

    async def close(self) -> None:
        self.faults["sockets that dropped"] += self.tasks[0].done()
        for task in self.tasks:
            task.cancel()
        await self.socket.close()

    async def send(self, action: str, id: str = "sync", **fields: str) -> None:
        message = {"action": action, "id": id, "conversation": self.conversation, "seen": self.seen, **fields}
        self.unanswered, self.sent_at = self.unanswered + 1, time.perf_counter()
        await self.socket.send(json.dumps(message))

    async def ask(self, text: str, began: float | None = None) -> Asked:
        """It is timed from `began`, so that a late sender hides no delay."""
        id = str(next(self.numbers))
        self.turns[str(uuid5(self.member.id, id))] = asked = Asked(text, began or time.perf_counter())
        await self.send("ask", id, text=text)
        await asyncio.wait_for(asked.ended.wait(), PATIENCE)
        return asked

    async def beat(self, pause: float) -> None:
        """Like the page, it sends no heartbeat while a message has no receipt."""
        self.sent_at = time.perf_counter() - pause
        while True:
            await asyncio.sleep(0.5)
            is_waiting = any(not each.ended.is_set() for each in self.turns.values())
            every = SYNC_SECONDS if is_waiting else IDLE_SYNC_SECONDS
            if not self.unanswered and time.perf_counter() - self.sent_at > every:
                await self.send("sync")

    async def listen(self) -> None:
        """When the socket drops, its unanswered turns end as refused."""
        with suppress(ConnectionClosed):
            await self.hear()
        for asked in self.turns.values():
            if not asked.ended.is_set():
                asked.refused = "the socket dropped"
                asked.end()

    async def hear(self) -> None:
        async for text in self.socket:
            if not text.startswith("{"):
                self.read(text)
                continue
            self.unanswered -= 1
            if (receipt := json.loads(text))["refused"]:
                asked = self.turns.pop(str(uuid5(self.member.id, receipt["id"])))
                asked.refused = receipt["refused"]
                asked.end()

    def read(self, html: str) -> None:
        self.conversation, seen = STATE.search(html).groups()
        self.faults["news out of order"] += int(seen) <= self.seen
        self.seen = int(seen)
        for is_new, id, attributes, inner in ARTICLE.findall(html):
            asked, is_running = self.turns[id], "aria-busy" in attributes
            self.arrived += [id] * bool(is_new)
            self.faults["turns changed before they arrived"] += id not in self.arrived
            self.faults["answers taken back"] += is_running and asked.ended.is_set()
            asked.html = inner
            if THINKING.search(inner) and not asked.until_model:
                asked.until_model = time.perf_counter() - asked.began
            if not is_running:
                asked.end()

    def audit(self) -> Counter[str]:
        """What it was shown, against what is stored."""
        events = list(Event.objects.filter(conversation=self.conversation))
        faults = self.faults.copy()
        faults["last events not shown"] += self.seen != (events[-1].number if events else 0)
        faults["turns missing, doubled or out of order"] += self.arrived != list(self.turns)
        for id, asked in self.turns.items():
            kinds = [each.kind for each in events if str(each.turn_id) == id]
            shown = steps[1].count("<li>") if (steps := STEPS.search(asked.html)) else 0
            faults["turns whose steps differ"] += kinds != ["asked", *["step"] * shown, "ended"]
        return +faults
