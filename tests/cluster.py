"""Two web processes, two workers and two schedulers that share a PostgreSQL and a Valkey, and no folder."""

import os
import re
import secrets
import select
import socket
import subprocess
from contextlib import ExitStack, suppress
from itertools import cycle
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from unittest.mock import patch

import httpx

from apps.project.embedded import servers
from apps.project.home import Home
from tests.instance import Instance, eventually, free_port


class Forward(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        with suppress(OSError):
            head = b""
            while (line := self.rfile.readline()).strip():
                head += line
            if not head:
                return
            if b"\r\nupgrade:" not in head.lower():
                # One request for each connection, so that the next goes to the other process.
                head = re.sub(rb"(?im)^connection:.*\n", b"", head) + b"Connection: close\r\n"
            with socket.create_connection(("127.0.0.1", next(self.server.ports))) as web:
                web.sendall(head + b"\r\n")
                other = {web: self.connection, self.connection: web}
                while data := (source := select.select(other, [], [])[0][0]).recv(65536):
                    other[source].sendall(data)


class Proxy(ThreadingTCPServer):
    """Gives requests and sockets to the ports in turn."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, port, ports):
        super().__init__(("127.0.0.1", port), Forward)
        self.ports = cycle(ports)


class Cluster(Instance):
    """`url` is the proxy's, and `home` holds only the servers. `webs` are the ports, and `nodes` the processes."""

    def __init__(self, *options, **settings):
        super().__init__(*options, **settings)
        self.stack = ExitStack()
        self.proxy = self.stack.enter_context(Proxy(self.port, []))
        self.webs = {}
        while len(set(self.webs.values())) < 2:
            self.webs = {"web-1": free_port(), "web-2": free_port()}
        self.proxy.ports = cycle(self.webs.values())
        self.nodes = {}
        self.environment |= {
            "DATABASE_URL": Home(self.home).database_url,
            "REDIS_URL": Home(self.home).redis_url,
            "ADSTEWARD_SECRET_KEY": secrets.token_hex(32),
            **self.folders("commands"),
        }

    def folders(self, node):
        folders = {name: self.scratch / node / name for name in ("ADSTEWARD_HOME", "ADSTEWARD_CACHE", "TMPDIR")}
        folders["TMPDIR"].mkdir(parents=True, exist_ok=True)
        return {name: str(path) for name, path in folders.items()}

    def start(self):
        with patch.dict(os.environ, DATABASE_URL="", REDIS_URL=""):
            self.stack.enter_context(servers.running(Home(self.home)))
        migrated = self.run("migrate", *self.options)
        assert migrated.returncode == 0, migrated.stderr
        (self.scratch / "output").write_text(migrated.stdout + migrated.stderr)
        self.note_passwords()
        for node in (*self.webs, "worker-1", "worker-2", "beat-1", "beat-2"):
            self.launch_node(node)
        self.wait_for_nodes()
        Thread(target=self.proxy.serve_forever, daemon=True).start()
        self.stack.callback(self.proxy.shutdown)
        return self

    def launch_node(self, node):
        address = ["--port", str(self.webs[node])] if node in self.webs else []
        with (self.scratch / "output").open("ab") as output:
            self.nodes[node] = subprocess.Popen(
                [self.program, node.partition("-")[0], *address],
                env=self.environment | self.folders(node),
                cwd=self.scratch / node,
                stdout=output,
                stderr=output,
            )

    def wait_for_nodes(self):
        def serving(port):
            assert all(process.poll() is None for process in self.nodes.values()), self.output
            with suppress(httpx.TransportError):
                return self.http.get(f"http://127.0.0.1:{port}/healthz").status_code == 200
            return False

        eventually(lambda: all(map(serving, self.webs.values())), seconds=600)

    def stop(self):
        """Gives the status of each node that did not end cleanly."""
        for process in self.nodes.values():
            process.terminate()
        return {node: status for node, process in self.nodes.items() if (status := process.wait(90))}

    def close(self):
        with suppress(subprocess.TimeoutExpired):
            self.stop()
        for process in self.nodes.values():
            process.kill()
        self.stack.close()
        super().close()
