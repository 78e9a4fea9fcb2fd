"""A page of HTML as a PNG, by the Chromium program."""

import io
import os
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.utils.translation import gettext as _
from PIL import Image, ImageChops

from apps.core.errors import Problem

NAMES = ("chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
SECONDS = 45
# Chromium's command line cannot fit a picture to its page, so it takes a tall one, which is then trimmed.
WIDTH, HEIGHT, MARGIN = 760, 5000, 24
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--hide-scrollbars",
    "--virtual-time-budget=10000",
    f"--window-size={WIDTH},{HEIGHT}",
)


def program() -> str | None:
    if settings.CHROMIUM == "none":
        return None
    return next(filter(None, map(shutil.which, [settings.CHROMIUM] if settings.CHROMIUM else NAMES)), None)


def photograph(html: str) -> bytes:
    if not (found := program()):
        raise Problem(_("Chromium is not installed on the server, so there is no screenshot."))
    with TemporaryDirectory(prefix="adsteward-shot-", ignore_cleanup_errors=True) as folder:
        page, picture = Path(folder, "page.html"), Path(folder, "page.png")
        page.write_text(html, "utf-8")
        # Chromium's own sandbox refuses to start as root.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        places = [f"--user-data-dir={folder}/profile", f"--screenshot={picture}", page.as_uri()]
        run([found, *FLAGS, *as_root, *places], folder)
        try:
            return trimmed(picture)
        except OSError:
            raise Problem(_("Chromium ended without a picture.")) from None


def run(command: list[str], folder: str) -> None:
    environment = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
    quiet = subprocess.DEVNULL
    try:
        process = subprocess.Popen(
            command, stdin=quiet, stdout=quiet, stderr=quiet, cwd=folder, env=environment, start_new_session=True
        )
    except OSError:
        raise Problem(_("Chromium ended without a picture.")) from None
    try:
        with suppress(OSError):
            os.setpriority(os.PRIO_PGRP, process.pid, 5)
        process.wait(SECONDS)
    except subprocess.TimeoutExpired:
        raise Problem(_("Chromium took more than %(seconds)d seconds.") % {"seconds": SECONDS}) from None
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def trimmed(path: Path) -> bytes:
    with Image.open(path) as opened:
        image = opened.convert("RGB")
    blank = Image.new("RGB", image.size, image.getpixel((0, 0)))
    drawn = ImageChops.difference(image, blank).getbbox()
    file = io.BytesIO()
    image.crop((0, 0, image.width, min(image.height, (drawn[3] if drawn else 0) + MARGIN))).save(file, "PNG")
    return file.getvalue()
