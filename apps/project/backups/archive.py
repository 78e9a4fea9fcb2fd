"""A backup's file: a ZIP of a dump, the secret key, and a manifest that says what they are."""

import hashlib
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Literal
from zipfile import BadZipFile, ZipFile

from pydantic import BaseModel, ValidationError

from apps.project.terminal import CannotStart

FORMAT = 1
MANIFEST, DUMP, KEY = "manifest.json", "database.dump", "secret-key"
MAX_NOTE_BYTES = 2**20
# The dump comes first, so a file that was cut short still names it, after the 30 bytes of a ZIP's first header.
SIGNATURE, NAME_AT = b"PK\x03\x04", 30


class Heading(BaseModel):
    """What every format's manifest says, later ones too."""

    product: Literal["adsteward"]
    format: int
    version: str


class Manifest(Heading):
    created_at: datetime
    migrations: list[tuple[str, str]]
    sha256: dict[str, str]


@dataclass(frozen=True)
class Archive:
    file: ZipFile
    manifest: Manifest
    secret_key: str

    def dump(self) -> IO[bytes]:
        return self.file.open(DUMP)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A private file, which takes the place of `path` only once it is whole and on the disk."""
    descriptor, partial = tempfile.mkstemp(prefix=f".{path.name[:40]}.", suffix=".partial", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def write(path: Path, dump: Iterable[bytes], secret_key: str, migrations: list[tuple[str, str]]) -> None:
    began, digest, key = datetime.now(UTC), hashlib.sha256(), os.fsencode(secret_key)
    with replacing(path) as file, ZipFile(file, "w") as archive:
        with archive.open(DUMP, "w", force_zip64=True) as entry:
            for piece in dump:
                digest.update(piece)
                entry.write(piece)
        manifest = Manifest(
            product="adsteward",
            format=FORMAT,
            version=version("adsteward"),
            created_at=began,
            migrations=migrations,
            sha256={DUMP: digest.hexdigest(), KEY: hashlib.sha256(key).hexdigest()},
        )
        archive.writestr(KEY, key)
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))


def begins_as_backup(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(NAME_AT + len(DUMP))
    return start.startswith(SIGNATURE) and start[NAME_AT:] == DUMP.encode()


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    """Every byte has been checked."""
    if not path.is_file():
        raise CannotStart(f"{path} is {'not a file' if path.exists() else 'not there'}. Name a backup's file.")
    try:
        source = path.open("rb")
    except OSError as error:
        raise CannotStart(f"Cannot read {path}: {error.strerror}.") from error
    with source:
        try:
            archive = _checked(path, ZipFile(source))
        # The last three are what zipfile raises for damaged flags, offsets and names.
        except (BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, OSError, ValueError) as error:
            raise _damaged(path) if begins_as_backup(path) else _foreign(path) from error
        yield archive


def _checked(path: Path, file: ZipFile) -> Archive:
    text = _note(file, MANIFEST)
    try:
        heading = Heading.model_validate_json(text)
    except ValidationError:
        raise _foreign(path) from None
    if heading.format > FORMAT:
        raise newer(path, heading)
    manifest = Manifest.model_validate_json(text)
    for name in (DUMP, KEY):
        digest = hashlib.sha256()
        with file.open(name) as entry:
            while piece := entry.read(2**20):
                digest.update(piece)
        if digest.hexdigest() != manifest.sha256[name]:
            raise _damaged(path)
    return Archive(file, manifest, os.fsdecode(_note(file, KEY)))


def _note(file: ZipFile, name: str) -> bytes:
    with file.open(name) as entry:
        return entry.read(MAX_NOTE_BYTES)


def newer(path: Path, heading: Heading) -> CannotStart:
    return CannotStart(
        f"{path} was made by a later AdSteward ({heading.version}) than this one ({version('adsteward')}). "
        "Install that version to restore it."
    )


def _damaged(path: Path) -> CannotStart:
    return CannotStart(f"{path} is damaged or cut short. Copy it again, or use another backup.")


def _foreign(path: Path) -> CannotStart:
    return CannotStart(f"{path} is not a backup made by `adsteward backup`.")
