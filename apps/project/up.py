"""`adsteward up`: prepares an instance, then runs it until told to stop."""

import signal
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from types import FrameType

from django.conf import settings

from apps.project import addresses, parts, preparing
from apps.project.child import stop, try_lock
from apps.project.embedded import servers
from apps.project.home import Home
from apps.project.supervisor import Supervisor
from apps.project.terminal import CannotStart, say


def up(host: str, port: int, *, demo: bool) -> None:
    home = Home.current()
    home.prepare()
    _stop_on_first_signal()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        if not try_lock(stack.enter_context((home.run / "up.lock").open("ab"))):
            raise CannotStart(f"AdSteward is already running on {home.path}. Set ADSTEWARD_HOME to start another.")
        own = parts.children(home, host, port)
        stop(own)  # those of a supervisor that was killed
        preparing.check_address(host, port)

        say(f"Starting AdSteward, with its data in {home.path}")
        embedded = stack.enter_context(servers.running(home))
        preparing.check_valkey()
        preparing.prepare_database(demo=demo)
        preparing.ask_for_model()
        preparing.unload_model()

        say("Starting the web server and the worker...")
        stack.callback(stop, own)
        stack.callback(say, "Stopping...")
        for child in own:
            child.start()
        supervisor = Supervisor([*embedded, *own])
        while not _healthy(host, port):
            supervisor.step()
            if failing := supervisor.failing():
                raise CannotStart(f"The {failing.name} process does not start.")
        address = settings.PUBLIC_URL or addresses.local_url(host, port)
        say(f"\nAdSteward is ready at {address}  (Ctrl-C stops it)")
        while True:
            supervisor.step()


def _stop_on_first_signal() -> None:
    """Later ones are ignored: an impatient second Ctrl-C would otherwise cut the clean-up short."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, interrupt)


def _healthy(host: str, port: int) -> bool:
    with closing(HTTPConnection(addresses.reachable(host), port, timeout=5)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
