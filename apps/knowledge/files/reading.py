from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from apps.core.errors import TooLarge
from apps.core.tables.encoding import encoding_of
from apps.core.text import storable

MAX_BYTES = 50 * 1024 * 1024


class Read(NamedTuple):
    key: str
    title: str
    text: str = ""
    error: str = ""


def check(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge(f"{name} is larger than 50 MB.")


def read_file(name: str, data: bytes) -> Iterator[Read]:
    title = PurePosixPath(name).stem
    if encoding := encoding_of(data):
        yield Read(name, title, storable(data.decode(encoding)))
    else:
        yield Read(name, title, error=f"{name} is not text.")
