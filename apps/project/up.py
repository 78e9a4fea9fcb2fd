"""`adsteward up`: prepares an instance, then runs it until told to stop."""

import errno
import signal
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from types import FrameType

import redis
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from apps.project import addresses, database, parts
from apps.project.child import stop, try_lock
from apps.project.embedded import servers, valkey
from apps.project.home import Home
from apps.project.supervisor import Supervisor
from apps.project.terminal import CannotStart, command, one_line, say


def up(host: str, port: int, *, demo: bool) -> None:
    home = Home.current()
    home.prepare()
    _stop_on_first_signal()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        if not try_lock(stack.enter_context((home.run / "up.lock").open("ab"))):
            raise CannotStart(f"AdSteward is already running on {home.path}. Set ADSTEWARD_HOME to start another.")
        own = parts.children(home, host, port)
        stop(own)  # those of a supervisor that was killed
        _check_address(host, port)

        say(f"Starting AdSteward, with its data in {home.path}")
        embedded = stack.enter_context(servers.running(home))
        _check_valkey()
        _prepare_database(demo=demo)
        _ask_for_model()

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


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is in use. Choose another with --port, or `make run PORT=...`.") from error
        raise CannotStart(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def _check_valkey() -> None:
    try:
        valkey.ping(settings.REDIS_URL)
    except (redis.RedisError, ValueError) as error:
        raise CannotStart(f"Cannot use the server of REDIS_URL: {one_line(error)}") from error


def _prepare_database(*, demo: bool) -> None:
    with database.taking_turns():
        # Models can be imported only once Django is loaded.
        from apps.ads.demo import top_up
        from apps.project import first_start
        from apps.scenes.shipped import update_built_in
        from apps.stories.shipped.installing import update_playbooks

        say("Migrating the database...")
        call_command("migrate", interactive=False, verbosity=0, skip_checks=False)
        if first_start.is_due():
            say("Making the demo shop, whose data are simulated..." if demo else "Making the first operator...")
            passwords = first_start.populate(demo=demo)
            say("\nLog in with these. The passwords are shown only this once.\n")
            for username, password in passwords.items():
                say(f"    user name: {username:<12}password: {password}")
            say("")
        else:
            top_up()
            update_playbooks()
            update_built_in()
            say(f"To reset a password: {command('manage', 'changepassword', 'operator')}")


def _ask_for_model() -> None:
    from apps.search.embedders import ask_for_default

    with closing(connection):
        ask_for_default()


def _healthy(host: str, port: int) -> bool:
    with closing(HTTPConnection(addresses.reachable(host), port, timeout=5)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
