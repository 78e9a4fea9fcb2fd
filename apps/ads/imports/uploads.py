"""Uploaded files, kept in Postgres in pieces so that no statement carries a whole one.

They travel by binary COPY: the ORM would spell every byte in hexadecimal, which takes a seventh of a big import.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from django.db import connection

from apps.ads.models import Import

CHUNK_BYTES = 2 * 1024 * 1024


def save(source: Import, file: IO[bytes]) -> None:
    file.seek(0)
    with (
        connection.cursor() as cursor,
        cursor.copy("COPY ads_chunk (source_id, data) FROM STDIN (FORMAT binary)") as copy,
    ):
        copy.set_types(["uuid", "bytea"])
        while data := file.read(CHUNK_BYTES):
            copy.write_row((source.id, data))


@contextmanager
def opened(source: Import) -> Iterator[IO[bytes]]:
    with TemporaryFile() as file:
        statement = "COPY (SELECT data FROM ads_chunk WHERE source_id = %s ORDER BY id) TO STDOUT (FORMAT binary)"
        with connection.cursor() as cursor, cursor.copy(statement, [source.id]) as copy:
            copy.set_types(["bytea"])
            file.writelines(data for (data,) in copy.rows())
        file.seek(0)
        yield file
