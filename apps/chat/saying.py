"""An answer's words, stored as they come. Those that come close together are one event."""

from threading import Lock, Timer
from time import monotonic

from django.db import connection
from django_scopes import scope

from apps.agents.models import Conversation, Turn
from apps.chat import events
from apps.chat.models import Event

BATCH_SECONDS = 0.15


class Saying:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.is_stopped = self.has_spoken = False
        self._held = ""
        self._due = 0.0
        self._lock = Lock()
        self._timer: Timer | None = None

    def add(self, text: str) -> None:
        with self._lock:
            self._held += text
            wait = self._due - monotonic()
            # The model may now pause for long, so what is held cannot wait for its next words.
            if wait > 0 and not self._timer:
                self._timer = Timer(wait, self._flush_later)
                self._timer.start()
        if wait <= 0:
            self.flush()

    def flush(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            text, self._held, self._timer = self._held, "", None
            if text:
                self.has_spoken = True
                self.is_stopped = not events.add_while_running(self.turn, Event.Kind.SAID, text)
                self._due = monotonic() + BATCH_SECONDS

    def _flush_later(self) -> None:
        try:
            with scope(organisation=self.turn.organisation):
                self.flush()
        except Conversation.DoesNotExist:
            self.is_stopped = True
        finally:
            connection.close()
