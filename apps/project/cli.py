"""The `adsteward` command."""

import argparse
import os
import signal
import sys
from importlib.metadata import version
from pathlib import Path

from apps.project import environment, singly
from apps.project.backups.restoring import restore
from apps.project.backups.saving import backup
from apps.project.deleting import delete_organisation
from apps.project.embedded.programs import DownloadFailed
from apps.project.evaluate import NO_VERDICT, add_arguments, evaluate
from apps.project.key import key
from apps.project.manage import manage
from apps.project.score import score
from apps.project.terminal import CannotStart
from apps.project.up import up


def port_number(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def place(text: str) -> Path:
    """A path forgets its last slash, and a folder that is not mounted would become a file of that name."""
    if text.endswith("/") and not Path(text).expanduser().is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text}")
    return Path(text)


def host_name(text: str) -> str:
    return text.strip("[]") or "127.0.0.1"


def add_address(command: argparse.ArgumentParser) -> None:
    command.add_argument("--host", default="127.0.0.1", type=host_name, help="where to listen (default: %(default)s)")
    command.add_argument("--port", default=8000, type=port_number, help="(default: %(default)s)")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="adsteward", description="ADSTEWARD_HOME is the folder of the instance.")
    parser.add_argument("--version", action="version", version=version("adsteward"))
    commands = parser.add_subparsers(dest="command", required=True)

    command = commands.add_parser("up", help="start everything, and stay in the foreground")
    add_address(command)
    command.add_argument("--no-demo", action="store_true", help="on the first start, make only an operator")

    command = commands.add_parser("migrate", help="prepare the database for web and worker, with the first log-ins")
    command.add_argument("--no-demo", action="store_true", help="in a new database, make only an operator")
    command.add_argument("--new-secret-key", action="store_true", help="accept a key other than the database's")
    add_address(commands.add_parser("web", help="run only a web server"))
    commands.add_parser("worker", help="run only a job worker")
    commands.add_parser("beat", help="run only a scheduler")

    command = commands.add_parser("key", help="add a member, and print their API key")
    command.add_argument("--org", required=True, metavar="NAME", help="the organisation, which is made if it is new")
    command.add_argument("--role", required=True, choices=["operator", "annotator", "advertiser"])

    command = commands.add_parser("backup", help="write the database and the secret key to one file")
    command.add_argument("file", nargs="?", type=place, metavar="FILE", help="or a folder (default: in the home)")

    command = commands.add_parser("restore", help="fill a new home or an empty database from a backup")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--replace", action="store_true", help="replace what is there, after backing it up")

    command = commands.add_parser("delete-org", help="delete an organisation and all its data")
    command.add_argument("name", metavar="NAME")
    command.add_argument("--yes", action="store_true", help="do not ask for the name again")

    command = commands.add_parser("score", help="score a model on 30 long-tail questions about the demo")
    command.add_argument("--model", default="", metavar="NAME", help="its name in the console (default: the policy's)")

    add_arguments(commands.add_parser("eval", help="run an evaluation, and fail below a threshold"))

    commands.add_parser("manage", help="run a Django management command, as manage.py does")
    return parser


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "apps.project.settings")
    _stop_on_signals()
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        environment.check()
        _run(arguments)
    except DownloadFailed as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    except CannotStart as error:
        if arguments[:1] == ["eval"]:  # where 1 means a low score
            print(error, file=sys.stderr)
            sys.exit(NO_VERDICT)
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    # The rest is Django's to parse, --help included.
    if arguments[:1] == ["manage"]:
        manage(arguments[1:])
        return
    options = build_parser().parse_args(arguments)
    if options.command == "up":
        up(options.host, options.port, demo=not options.no_demo)
    elif options.command == "migrate":
        singly.migrate(demo=not options.no_demo, new_secret_key=options.new_secret_key)
    elif options.command == "web":
        singly.run("web", options.host, options.port)
    elif options.command in ("worker", "beat"):
        singly.run("worker" if options.command == "worker" else "scheduler")
    elif options.command == "eval":
        sys.exit(evaluate(options))
    elif options.command == "backup":
        backup(options.file)
    elif options.command == "restore":
        restore(options.file, replace=options.replace)
    elif options.command == "delete-org":
        delete_organisation(options.name, is_confirmed=options.yes)
    elif options.command == "score":
        score(options.model)
    else:
        key(options.org, options.role)


def _stop_on_signals() -> None:
    """Unwind as for Ctrl-C, so that every command stops what it started."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, signal.default_int_handler)


if __name__ == "__main__":
    main()
