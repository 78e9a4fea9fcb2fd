"""A process for parsers that may hang, abort or fill the memory. Its death is only an error in its parent.

Run as a program, this file loads another, whose `answer(request)` yields messages. Neither sets up Django.
"""

import os
import pickle
import resource
import runpy
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

MAX_MEMORY = 1536 * 1024 * 1024


class Died(Exception):
    def __init__(self, status: int) -> None:
        self.out_of_time = status == -signal.SIGALRM


class Child:
    """Starts at the first request, and again after it has died. Close it when done."""

    def __init__(self, program: Path) -> None:
        self.program = program
        self.process: subprocess.Popen[bytes] | None = None

    def ask(self, request: object, seconds: float = 0) -> None:
        """With `seconds`, the process ends unless it has sent its whole answer by then."""
        self.process = self.process or subprocess.Popen(
            [sys.executable, "-P", __file__, str(self.program)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # NumPy would reserve memory for a thread on every core, out of what the limit allows.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        assert self.process.stdin
        # A death shows in `receive`.
        with suppress(BrokenPipeError):
            pickle.dump((seconds, request), self.process.stdin)
            self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process
        assert self.process.stdout
        try:
            return pickle.load(self.process.stdout)
        except (EOFError, pickle.UnpicklingError) as error:
            raise Died(self.close()) from error

    def close(self) -> int:
        process, self.process = self.process, None
        if process is None:
            return 0
        with suppress(BrokenPipeError), process:
            process.kill()
        return process.wait()


def serve(program: str) -> None:
    # macOS has no such limit.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # With no handler the kernel ends the process, even inside native code or after its parent has gone.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    # What a library prints must not get among the messages.
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    sys.path.append(str(Path(__file__).parents[3]))
    answer = runpy.run_path(program)["answer"]
    while True:
        seconds, request = pickle.load(sys.stdin.buffer)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        for message in answer(request):
            pickle.dump(message, pipe)
            pipe.flush()
        signal.setitimer(signal.ITIMER_REAL, 0)


if __name__ == "__main__":
    serve(sys.argv[1])
