import json
import re
from uuid import uuid4

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from apps.chat.routing import SOCKET_PATH

PATIENCE = 30


class Tab:
    """The page's end of the socket. `html` is all that has arrived."""

    def __init__(self, address, session, origin, path=SOCKET_PATH, language="en"):
        headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}", "Accept-Language": language}
        self.opening = connect(f"ws://{address}{path}", origin=origin, additional_headers=headers, proxy=None)
        self.html = ""
        self.conversation = None
        self.seen = 0

    def __enter__(self):
        self.socket = self.opening.__enter__()
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, action, **fields):
        """Returns why it was refused, if it was."""
        message = {"action": action, "id": uuid4().hex, "conversation": self.conversation, "seen": self.seen} | fields
        self.socket.send(json.dumps(message))
        while not (receipt := self.read()):
            pass
        assert receipt["id"] == message["id"]
        return receipt["refused"]

    def ask(self, text, **fields):
        assert self.send("ask", text=text, **fields) == ""
        return self

    def read(self):
        text = self.socket.recv(PATIENCE)
        if text.startswith("{"):
            return json.loads(text)
        self.html += text
        if state := re.search(r'name="conversation" value="(.*?)" data-seen="(\d+)"', text):
            self.conversation, self.seen = state[1], int(state[2])
        return None

    def until(self, text):
        while text not in self.html:
            self.read()
        return self

    def take_over(self, other):
        """Be the same page after a dropped socket."""
        self.conversation, self.seen = other.conversation, other.seen
        self.send("sync")
        return self

    def close_code(self, action=None, **fields):
        with pytest.raises(ConnectionClosed) as closed:
            self.send(action, **fields) if action else self.until("what never comes")
        return closed.value.rcvd.code
