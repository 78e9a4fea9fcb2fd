"""What the command line says to the person who ran it."""

import os
import shlex
import sys
import textwrap


class CannotStart(Exception):
    """Something the user must mend first. The message is one line, and is all that they see."""


def say(text: str) -> None:
    # Flushed, or progress would arrive late wherever the output is a file or a pipe.
    print(text, flush=True)


def one_line(cause: object) -> str:
    """Another program's complaint, fit to quote in a message."""
    return textwrap.shorten(str(cause), 300, placeholder="...")


def command(*words: str) -> str:
    """What to type to run another `adsteward` command on this same instance."""
    home = os.environ.get("ADSTEWARD_HOME")
    return (f"ADSTEWARD_HOME={shlex.quote(home)} " if home else "") + shlex.join([sys.argv[0], *words])
