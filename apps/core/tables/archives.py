"""The size limit of an upload, and the files inside a ZIP."""

import copy
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from apps.core.errors import Problem, TooLarge
from apps.core.tables.encoding import encoding_of
from apps.core.tables.table import INSIDE
from apps.core.text import storable

MEGABYTE = 1024 * 1024
MAX_BYTES = 200 * MEGABYTE
MAX_FILES = 500
MAX_OFFICE_PARTS = 10_000
MAX_DEPTH = 3

ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
ENCRYPTED, UTF8_NAME = 0x1, 0x800


class Packed(NamedTuple):
    name: str
    file: IO[bytes]
    size: int
    # Why this member could not be unpacked.
    problem: Problem | None = None


def check_size(name: str, file: IO[bytes]) -> None:
    """Refuse a file that is past the limit, packed or unpacked. An Office file is a ZIP too."""
    with unpacked(name, file):
        file.seek(0)


@contextmanager
def unpacked(name: str, file: IO[bytes], *, joint: str = INSIDE, each: int = 0) -> Iterator[list[Packed]]:
    """The files in a ZIP and in the ZIPs inside it, or else the file itself.

    With `each`, the limit of one member, members stand alone: a bad one comes with its problem and the rest go on.
    """
    with ExitStack() as stack:
        unpacker = Unpacker(storable(name), stack, joint, each)
        unpacker.expect(file.seek(0, io.SEEK_END))
        yield list(unpacker.files(unpacker.name, file, depth=0))


def too_large(name: str, limit: int) -> TooLarge:
    return TooLarge(
        _("%(name)s is larger than %(limit)d MB, packed or unpacked. Split it into smaller files.")
        % {"name": name, "limit": limit // MEGABYTE}
    )


def damaged(name: str) -> Problem:
    return Problem(_("%(name)s is damaged or incomplete. Download it again.") % {"name": name})


def locked(name: str) -> Problem:
    return Problem(_("%(name)s is protected by a password. Save it without one.") % {"name": name})


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError, OSError) as error:
        raise damaged(name) from error


def starts_with(file: IO[bytes], marks: tuple[bytes, ...]) -> bool:
    file.seek(0)
    head = file.read(8)
    file.seek(0)
    return head.startswith(marks)


class Unpacker:
    """Counts the bytes and files that one upload unpacks to."""

    def __init__(self, name: str, stack: ExitStack, joint: str, each: int) -> None:
        self.name = name
        self.stack = stack
        self.joint = joint
        self.each = each
        self.bytes = 0
        self.count = 0

    def expect(self, size: int, name: str = "") -> None:
        if self.bytes + size > MAX_BYTES:
            raise too_large(name if name and size > MAX_BYTES else self.name, MAX_BYTES)

    def files(self, name: str, file: IO[bytes], depth: int) -> Iterator[Packed]:
        whole = Packed(name, file, file.seek(0, io.SEEK_END))
        if not starts_with(file, ZIP_MARKS):
            yield whole
            return
        with reading(name), ZipFile(file) as archive:
            if OFFICE_PARTS.isdisjoint(archive.namelist()):
                yield from self.members(name, archive, depth)
            else:
                self.expect(sum(entry.file_size for entry in archive.infolist()), name)
                self.measure_parts(name, archive)
                yield whole

    def members(self, name: str, archive: ZipFile, depth: int) -> Iterator[Packed]:
        entries = [entry for entry in archive.infolist() if not is_litter(entry)]
        self.expect(sum(entry.file_size for entry in entries if not 0 < self.each < entry.file_size), name)
        if self.count + len(entries) > MAX_FILES or depth == MAX_DEPTH:
            raise TooLarge(
                _("%(name)s holds more than %(files)d files, or ZIPs more than %(depth)d deep.")
                % {"name": self.name, "files": MAX_FILES, "depth": MAX_DEPTH}
            )
        self.count += len(entries)
        for entry in sorted(entries, key=entry_name):
            path = name + self.joint + entry_name(entry)
            try:
                yield from self.files(path, self.extract(path, archive, entry), depth + 1)
            except Problem as problem:
                if not self.each:
                    raise
                yield Packed(path, io.BytesIO(), 0, problem)

    def extract(self, path: str, archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
        if 0 < self.each < entry.file_size:
            raise too_large(path, self.each)
        member = self.stack.enter_context(SpooledTemporaryFile(MEGABYTE))  # noqa: SIM115
        with reading(path):
            for chunk in self.chunks(path, archive, entry):
                member.write(chunk)
                if member.tell() > entry.file_size:
                    raise BadZipFile
        return member

    def measure_parts(self, name: str, archive: ZipFile) -> None:
        if len(archive.infolist()) > MAX_OFFICE_PARTS:
            raise BadZipFile
        for entry in archive.infolist():
            for _chunk in self.chunks(name, archive, entry):
                pass

    def chunks(self, name: str, archive: ZipFile, entry: ZipInfo) -> Iterator[bytes]:
        if entry.flag_bits & ENCRYPTED:
            raise locked(name)
        # Python unpacks the other methods without a bound on each step.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Problem(_("%(name)s is packed in an unusual way. Pack it as an ordinary ZIP.") % {"name": name})
        # zipfile would stop at the declared size, while the reader of a workbook goes on to the real end.
        unbounded = copy.copy(entry)
        unbounded.file_size = sys.maxsize
        with archive.open(unbounded) as stream:
            while chunk := stream.read(MEGABYTE):
                self.expect(len(chunk))
                self.bytes += len(chunk)
                yield chunk


def is_litter(entry: ZipInfo) -> bool:
    """Folders, and what macOS and Office leave beside a file."""
    path = PurePosixPath(entry.filename)
    return entry.filename.endswith("/") or "__MACOSX" in path.parts or path.name.startswith((".", "~$"))


def entry_name(entry: ZipInfo) -> str:
    if entry.flag_bits & UTF8_NAME:
        return entry.filename
    # Windows writes names in its own code page, which zipfile takes for the DOS one.
    raw = entry.orig_filename.encode("cp437")
    return storable(raw.decode(encoding_of(raw) or "cp437"))
