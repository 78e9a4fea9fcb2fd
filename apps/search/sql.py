"""The index's way to PostgreSQL: bound parameters and binary values, which numpy reads and writes without parsing."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import psycopg
from django.db import connection
from numpy.typing import ArrayLike, NDArray

Cursor = psycopg.Cursor[tuple[Any, ...]]
INT4 = 23


@contextmanager
def cursor() -> Iterator[Cursor]:
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as opened:
        opened.format = psycopg.pq.Format.BINARY
        yield opened


def literal(numbers: ArrayLike) -> str:
    """For a parameter that is cast to an array."""
    return "{" + ",".join(map(str, np.asarray(numbers).tolist())) + "}"


def vector_literal(vector: NDArray[np.float32]) -> str:
    return "[" + ",".join(f"{value:.5g}" for value in vector.tolist()) + "]"


def pack_vector(vector: NDArray[np.float32]) -> bytes:
    """As `halfvec_send` gives it."""
    return struct.pack(">HH", len(vector), 0) + vector.astype(">f2").tobytes()


def unpack_vector(packed: bytes) -> NDArray[np.float32]:
    return np.frombuffer(packed, ">f2", offset=4).astype(np.float32)


def width_of(packed: bytes | None) -> int:
    return (len(packed) - 4) // 2 if packed else 0


def pack_integers(numbers: NDArray[np.int32]) -> bytes:
    """As `array_send` gives them: a header, and then the size and value of each."""
    cells = np.full((len(numbers), 2), 4, ">i4")
    cells[:, 1] = numbers
    return struct.pack(">5i", 1, 0, INT4, len(numbers), 1) + cells.tobytes()


def unpack_integers(packed: bytes) -> NDArray[np.int32]:
    return np.frombuffer(packed, ">i4")[6::2].astype(np.int32)


def unpack_bigints(packed: bytes) -> NDArray[np.int64]:
    return np.frombuffer(packed[20:], [("size", ">i4"), ("value", ">i8")])["value"].astype(np.int64)
