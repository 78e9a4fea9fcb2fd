"""Downloads and converts one model. It is a process of its own, so the gigabyte that this takes is given back."""

import os
import re
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from textwrap import shorten
from types import SimpleNamespace
from typing import Any, cast

from filelock import FileLock, Timeout

from apps.search.weights.convert import NEEDED, OPTIONAL, WEIGHTS, Unusable, convert, recipe_of
from apps.search.weights.downloads import Download, State

MOST_BYTES = 3 * 2**30


def fetch(download: Download) -> None:
    name, failures = download.name, download.state().failures
    state = State(started_at=time.time(), failures=failures)
    download.record(state)

    def report(done: int, total: int) -> None:
        nonlocal state
        if total > MOST_BYTES:
            raise Unusable("it is larger than 3 GB")
        if not state.total or (total and 5 * done // total > 5 * state.done // total):
            _say(f"Downloading the embedding model: {done / 1e6:.0f} of {total / 1e6:.0f} MB")
        state = replace(state, done=done, total=total)
        download.record(state)

    work = download.folder.with_suffix(".partial")
    shutil.rmtree(work, ignore_errors=True)
    try:
        source = Path(name) if Path(name).is_absolute() else _from_hub(name, work / "source", report)
        download.record(replace(state, converting=True))
        convert(source, work / "model")
        (work / "model").rename(download.folder)
        _say(f"The embedding model {name} is ready.")
    except Exception as error:  # whatever went wrong, those who wait must hear of it
        # Operators see it, and a mirror's address may hold a password.
        line = re.sub(r"https?://\S+", "the hub", str(error).strip().partition("\n")[0])
        reason = shorten(line or type(error).__name__, 200, placeholder="...")
        download.record(replace(state, error=reason, failures=failures + 1))
        if not failures:
            _say(
                f"Could not get the embedding model {name} ({reason}). Search is by keyword until a later try "
                "succeeds. Set HF_ENDPOINT to a mirror, or ADSTEWARD_EMBEDDING_MODEL to a model's folder."
            )
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _from_hub(name: str, folder: Path, report: Callable[[int, int], None]) -> Path:
    from huggingface_hub import errors, hf_hub_download

    @contextmanager
    def meter(total: int | None = None, initial: int = 0, **_: Any) -> Iterator[Any]:
        """As much of a progress bar as the hub's client uses."""
        done = initial

        def update(size: int) -> None:
            nonlocal done
            report(done := done + size, total or 0)

        update(0)
        yield SimpleNamespace(update=update)

    for file in dict.fromkeys((NEEDED[0], *OPTIONAL, *NEEDED)):
        if file == WEIGHTS:
            recipe_of(folder)
        try:
            hf_hub_download(name, file, local_dir=folder, tqdm_class=cast(Any, meter) if file == WEIGHTS else None)
        except errors.RemoteEntryNotFoundError:
            if file in NEEDED:
                raise Unusable(f"it has no {file}") from None
        except errors.RepositoryNotFoundError:
            raise Unusable("the hub has no open model of that name") from None
        except errors.LocalEntryNotFoundError as error:
            raise OSError(f"the hub did not serve it: {str(error.__cause__).strip()}") from error
    return folder


def _say(text: str) -> None:
    print(text, flush=True)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    wanted = Download(sys.argv[1], Path(sys.argv[2]))
    try:
        with FileLock(wanted.lock, timeout=1):
            if not wanted.ready:
                fetch(wanted)
    except Timeout:
        pass  # another process is at it
