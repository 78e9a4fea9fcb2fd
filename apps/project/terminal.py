"""What the command line says to the person who ran it."""


class CannotStart(Exception):
    """Something the user must mend first. The message is one line, and is all that they see."""


def say(text: str) -> None:
    # Flushed, or progress would arrive late wherever the output is a file or a pipe.
    print(text, flush=True)
