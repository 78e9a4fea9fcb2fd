"""A real `adsteward up` on a scratch home, for tests and benchmarks: `with Instance() as live: ...`."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psycopg

from apps.project.child import Child, stop
from apps.project.home import Home

CHECKOUT = Path(__file__).resolve().parents[1]
PARTS = ("web", "worker", "scheduler", "postgres", "valkey")
# An instance has servers and settings of its own, whatever the process that starts it uses.
NOT_INHERITED = re.compile(
    r"DATABASE_URL|REDIS_URL|DJANGO_SETTINGS_MODULE|ADSTEWARD_(?!CACHE|CONDA_MIRROR|EMBEDDING_MODEL).*"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=90):
    """The first true value of `condition()`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.1)
    return value


def query(instance, statement):
    with psycopg.connect(Home(instance.home).database_url) as connection:
        return connection.execute(statement).fetchall()


class Instance:
    def __init__(self, *options, folder="home", environment=None, program=None):
        # Not pytest's tmp_path, which is closed to the user that runs the servers when we are root.
        self.scratch = Path(tempfile.mkdtemp(prefix="adsteward-", dir="/tmp"))
        self.scratch.chmod(0o755)
        self.home = self.scratch / folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.options = options
        self.program = program or Path(sys.executable).with_name("adsteward")
        inherited = {name: value for name, value in os.environ.items() if not NOT_INHERITED.fullmatch(name)}
        self.environment = (
            inherited | {"ADSTEWARD_HOME": str(self.home), "ADSTEWARD_DEMO_CASES": "0"} | (environment or {})
        )
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self.process = None
        self.passwords = {}  # by user name, as the first start printed them

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def output(self):
        """All that the latest start has printed."""
        return (self.scratch / "output").read_text(errors="replace")

    def launch(self):
        with (self.scratch / "output").open("wb") as output:
            self.process = subprocess.Popen(
                [self.program, "up", "--port", str(self.port), *self.options],
                env=self.environment,
                cwd=self.scratch,
                stdout=output,
                stderr=output,
            )

    def start(self):
        self.launch()
        eventually(lambda: "is ready at" in self.output or self.process.poll() is not None, seconds=600)
        assert self.process.poll() is None, self.output
        self.note_passwords()
        return self

    def note_passwords(self):
        self.passwords |= dict(re.findall(r"user name: (\S+) +password: (\S+)", self.output))

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(90)

    def close(self):
        if self.process and self.process.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                self.stop()
            self.process.kill()
        home = Home(self.home)
        if home.run.exists():
            stop([Child(part, home, [], stop_signal=signal.SIGINT) for part in PARTS])
        self.http.close()
        shutil.rmtree(home.sockets, ignore_errors=True)
        shutil.rmtree(self.scratch)

    def run(self, *words, **options):
        """Run another `adsteward` command on this instance, to its end."""
        return subprocess.run(
            [self.program, *words], env=self.environment, cwd=self.scratch, capture_output=True, text=True, **options
        )

    def key(self, role="operator", organisation="Demo"):
        """The API key of a new member. The organisation is made if it is new."""
        done = self.run("key", "--org", organisation, "--role", role)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def pid(self, part):
        return int((self.home / "run" / f"{part}.pid").read_text() or 0)

    def healthy(self):
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False
