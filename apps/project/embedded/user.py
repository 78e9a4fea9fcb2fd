"""The user that the servers run as: ourselves, or `nobody` when we are root, whom PostgreSQL refuses."""

import os
import pwd
import stat
import subprocess
from pathlib import Path
from typing import Any

from apps.project.terminal import CannotStart


def _stand_in() -> pwd.struct_passwd | None:
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None


def process_options() -> dict[str, Any]:
    """Arguments for subprocess. The environment is bare, so that no PGPORT or LANG of the user's reaches a server."""
    options: dict[str, Any] = {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}}
    if user := _stand_in():
        options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    return options


def private_folder(path: Path) -> None:
    """Make `path` a folder that only the servers' user can enter."""
    path.mkdir(mode=0o700, exist_ok=True)
    user, found = _stand_in(), path.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid not in (os.geteuid(), user and user.pw_uid):
        raise CannotStart(f"{path} is a link or belongs to another user. Run AdSteward as the user who made it.")
    path.chmod(0o700)
    if user and found.st_uid != user.pw_uid:
        # Data restored from a copy belong to root throughout.
        for each in (*path.rglob("*"), path):
            os.lchown(each, user.pw_uid, user.pw_gid)


def let_through(folder: Path, variable: str) -> None:
    """Let the servers' user pass through a folder of ours, without listing it. Those above are not ours to open."""
    if not (user := _stand_in()):
        return
    folder.chmod(folder.stat().st_mode | stat.S_IXOTH)
    if subprocess.run(["test", "-x", folder], **process_options()).returncode:
        raise CannotStart(
            f"PostgreSQL will not run as root, and the user {user.pw_name} cannot reach {folder}. "
            f"Unset {variable}, or set it to a folder under /var or /srv."
        )
