"""Installs the servers' programs from conda-forge, with no need for conda or root."""

import asyncio
import hashlib
import os
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from apps.project.home import cache_folder
from apps.project.terminal import CannotStart, one_line, say

# A data folder can be read only by the major version of PostgreSQL that made it.
PACKAGES = ("postgresql 18.*", "pgvector 0.8.*", "valkey-server 9.*")


class DownloadFailed(CannotStart):
    """The downloader's threads may still be ending, and one that meets Python's shutdown aborts the process."""


def location() -> Path:
    """The folder of the programs, which exists only once all of them are there."""
    return cache_folder() / f"servers-{hashlib.sha256(' '.join(PACKAGES).encode()).hexdigest()[:8]}" / "bin"


def install() -> Path:
    prefix = location().parent
    if prefix.exists():
        return location()
    # The servers may run as another user, who must be able to read all of it.
    umask = os.umask(0o022)
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_suffix(".lock")):
            if not prefix.exists():
                _install_into(prefix)
    except OSError as error:
        raise CannotStart(
            f"Cannot keep downloads in {prefix.parent}: {error.strerror}. Set ADSTEWARD_CACHE to a folder of yours."
        ) from error
    finally:
        os.umask(umask)
    return location()


def _install_into(prefix: Path) -> None:
    say("Downloading PostgreSQL, pgvector and Valkey (about 50 MB, once)...")
    work = prefix.with_suffix(".partial")
    shutil.rmtree(work, ignore_errors=True)
    asyncio.run(_download(work, prefix))
    (work / "prefix").rename(prefix)
    shutil.rmtree(work)


async def _download(work: Path, prefix: Path) -> None:
    # Imported here because only the first start needs it.
    import rattler
    from rattler import exceptions

    channel = os.environ.get("ADSTEWARD_CONDA_MIRROR") or "conda-forge"
    try:
        records = await rattler.solve(
            [channel],
            PACKAGES,
            gateway=rattler.Gateway(cache_dir=work / "index", show_progress=sys.stderr.isatty()),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, work / "prefix", cache_dir=work / "packages", alternative_target_prefix=prefix)
    except (
        exceptions.GatewayError,
        exceptions.InstallerError,
        exceptions.InvalidChannelError,
        exceptions.SolverError,
    ) as error:
        raise DownloadFailed(
            f"Could not download PostgreSQL and Valkey ({one_line(error)}). Check the network, set "
            "ADSTEWARD_CONDA_MIRROR to a mirror of conda-forge, or set DATABASE_URL and REDIS_URL to your own servers."
        ) from error
