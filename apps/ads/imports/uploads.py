"""Uploaded files, kept in Postgres in pieces so that no statement carries a whole one."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from apps.ads.models import Chunk, Import

CHUNK_BYTES = 2 * 1024 * 1024


def save(source: Import, file: IO[bytes]) -> None:
    file.seek(0)
    while data := file.read(CHUNK_BYTES):
        Chunk.objects.create(source=source, data=data)


@contextmanager
def opened(source: Import) -> Iterator[IO[bytes]]:
    with TemporaryFile() as file:
        file.writelines(source.chunks.order_by("id").values_list("data", flat=True).iterator(chunk_size=4))
        file.seek(0)
        yield file
