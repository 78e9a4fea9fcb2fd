"""An answer that is shown while it is written."""

from itertools import count

import pytest
from django_scopes import scopes_disabled

from apps.agents import controller
from apps.agents.envelope import TEXT_SCHEMA, success
from apps.cards.blocks import Markdown
from apps.chat import pool
from apps.chat.models import Event
from apps.traces.models import Trace
from apps.traces.recorder import Said
from tests.instance import eventually

WORDS = [f"Line {number}. " for number in range(50)]


@pytest.fixture
def writer(echo, monkeypatch):
    """Says much at once and pauses. Asked for "endless", it then never finishes."""

    def run(request):
        yield from map(Said, WORDS)
        assert echo.release.wait(60)
        if request.raw_input == "endless":
            yield from (Said("More. ") for _ in count())
        return success("text", {}, TEXT_SCHEMA, [Markdown(text="".join(WORDS) + "The end.")])

    monkeypatch.setattr(controller, "AGENTS", [controller.Agent("writer", 0, "writer", run)])
    return echo.release


def stored_words():
    with scopes_disabled():
        return list(Event.objects.filter(kind=Event.Kind.SAID).values_list("label", flat=True))


def test_words_come_in_batches_and_a_new_socket_catches_up(tab, writer, advertiser):
    page = tab(advertiser).ask("write").until("Line 49.")
    assert ("".join(stored_words()), len(stored_words()) < 10) == ("".join(WORDS), True)
    page.seen = 1
    again = tab(advertiser).take_over(page).until("".join(WORDS).strip())
    writer.set()
    again.until("The end.")
    eventually(lambda: not stored_words())


def test_stop_ends_the_writing_and_keeps_what_was_said(tab, writer, advertiser):
    page = tab(advertiser).ask("endless").until("Line 49.")
    page.html = ""
    page.send("stop")
    assert "Line 49." in page.until("Stopped.").html
    writer.set()
    eventually(lambda: not pool.POOL.held)
    with scopes_disabled():
        assert (Trace.objects.get().status, "".join(stored_words())) == ("stopped", "".join(WORDS))
