"""`adsteward migrate`, `web`, `worker` and `beat`: what `up` does, a part at a time, for several machines."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from apps.project import addresses, database, parts, preparing, schema, secret_key
from apps.project.embedded import servers
from apps.project.home import Home
from apps.project.terminal import CannotStart, say


def migrate(*, demo: bool, new_secret_key: bool) -> None:
    with _servers(Home.current()):
        preparing.prepare_database(demo=demo, new_secret_key=new_secret_key)
    say("The database is ready.")


def run(part: str, host: str = "127.0.0.1", port: int = 0) -> None:
    home = Home.current()
    os.environ.update(parts.environment(home, host))
    with suppress(KeyboardInterrupt), _servers(home):
        if part == "web":
            preparing.check_address(host, port)
        _check_database()
        # The scheduler only sends ticks.
        if part != "scheduler":
            preparing.ask_for_model()
        say(f"Starting the web server at {addresses.local_url(host, port)}" if port else f"Starting the {part}")
        parts.become(parts.programs(host, port)[part], home)


@contextmanager
def _servers(home: Home) -> Iterator[None]:
    secret_key.demand_shared()
    with servers.running(home):
        preparing.check_valkey()
        yield


def _check_database() -> None:
    # This waits for a migration that is under way.
    with database.taking_turns():
        schema.require_current()
        if complaint := secret_key.complaint():
            raise CannotStart(complaint)
