"""Django's management commands, with the embedded servers running for those that may need them."""

import os
from contextlib import nullcontext

from django.core.management import execute_from_command_line

from apps.project import database, schema
from apps.project.embedded import programs, servers
from apps.project.home import Home

NEED_NO_SERVER = {
    "check",
    "compilemessages",
    "diffsettings",
    "findstatic",
    "help",
    "makemessages",
    "startapp",
    "version",
}
# They write nothing, or are the way to look into a database that is refused.
FIT_ANY_DATABASE = {"dbshell", "makemigrations", "showmigrations", "sqlmigrate", "squashmigrations"}


def manage(arguments: list[str]) -> None:
    home = Home.current()
    home.prepare()
    serverless = not arguments or arguments[0] in NEED_NO_SERVER or {"-h", "--help", "--version"} & set(arguments)
    # dbshell looks for psql on the PATH.
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(programs.location())])
    with nullcontext() if serverless else servers.running(home):
        if not serverless and arguments[0] not in FIT_ANY_DATABASE:
            with database.taking_turns():
                schema.refuse_newer()
        execute_from_command_line(["manage.py", *arguments])
