"""What is checked and made before AdSteward's processes start, together or singly."""

import errno
import socket
from contextlib import closing

import redis
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from apps.project import database, schema, secret_key
from apps.project.backups.saving import back_up_before_migrating
from apps.project.embedded import valkey
from apps.project.home import Home
from apps.project.terminal import CannotStart, command, one_line, say


def check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is in use. Choose another with --port, or `make run PORT=...`.") from error
        raise CannotStart(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def check_valkey() -> None:
    try:
        valkey.ping(settings.REDIS_URL)
    except (redis.RedisError, ValueError) as error:
        raise CannotStart(f"Cannot use the server of REDIS_URL: {one_line(error)}") from error


def prepare_database(*, demo: bool, new_secret_key: bool = False) -> None:
    with database.taking_turns():
        # Models can be imported only once Django is loaded.
        from apps.ads.demo import top_up
        from apps.project import first_start
        from apps.scenes.shipped import update_built_in
        from apps.stories.shipped.installing import update_playbooks

        schema.refuse_newer()
        if not new_secret_key and (complaint := secret_key.complaint()):
            raise CannotStart(complaint)
        if schema.is_behind():
            back_up_before_migrating(Home.current())
        say("Migrating the database...")
        call_command("migrate", interactive=False, verbosity=0, skip_checks=False)
        secret_key.record()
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


def ask_for_model() -> None:
    from apps.search.embedders import ask_for_those_in_use

    with closing(connection):
        ask_for_those_in_use()


def unload_model() -> None:
    """Making the demo embeds its samples. A process that goes on only to supervise must not keep the model."""
    from apps.search.embedding import local

    local.unload()
