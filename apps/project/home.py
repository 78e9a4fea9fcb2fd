"""The folder of one instance, and where things are in it."""

import hashlib
import os
import re
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote

from filelock import FileLock
from platformdirs import user_cache_path, user_data_path

from apps.project.terminal import CannotStart

# Root gets the system's folders: its own are closed to the user that runs the embedded servers.
DEFAULT_HOME = Path("/var/lib/adsteward") if os.geteuid() == 0 else user_data_path("adsteward")
DEFAULT_CACHE = Path("/var/cache/adsteward") if os.geteuid() == 0 else user_cache_path("adsteward")

# A socket's path has about 100 bytes, and goes into URLs and comma-separated lists.
FITS_A_SOCKET = re.compile(r"[\w./-]{1,80}", re.ASCII)


def cache_folder() -> Path:
    """Downloads, which every instance shares."""
    return Path(os.environ.get("ADSTEWARD_CACHE") or DEFAULT_CACHE).expanduser().resolve()


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def current(cls) -> Self:
        return cls(Path(os.environ.get("ADSTEWARD_HOME") or DEFAULT_HOME).expanduser().resolve())

    @property
    def run(self) -> Path:
        """Locks and process ids."""
        return self.path / "run"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def postgres(self) -> Path:
        return self.path / "postgres"

    @property
    def sockets(self) -> Path:
        inside = self.path / "sockets"
        if FITS_A_SOCKET.fullmatch(str(inside)):
            return inside
        # Not $TMPDIR: every shell must arrive at the same folder.
        return Path("/tmp") / f"adsteward-{hashlib.sha256(bytes(self.path)).hexdigest()[:16]}"

    @property
    def valkey_socket(self) -> Path:
        return self.sockets / "valkey.sock"

    @property
    def database_url(self) -> str:
        return f"postgres://adsteward@{quote(str(self.sockets), safe='')}:5432/adsteward"

    @property
    def redis_url(self) -> str:
        return f"unix://{self.valkey_socket}"

    @property
    def key_file(self) -> Path:
        return self.path / "secret-key"

    def secret_key(self) -> str:
        """Empty before `prepare`, so that merely loading the settings writes nothing."""
        return self.key_file.read_text().strip() if self.key_file.exists() else ""

    def prepare(self) -> None:
        try:
            for folder in (self.path, self.run, self.logs):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.run / "secret-key.lock"):
                if not self.secret_key():
                    self.key_file.touch(mode=0o600)
                    self.key_file.write_text(secrets.token_urlsafe(50) + "\n")
        except OSError as error:
            raise CannotStart(
                f"Cannot keep data in {self.path}: {error.strerror}. Set ADSTEWARD_HOME to a folder of yours."
            ) from error
