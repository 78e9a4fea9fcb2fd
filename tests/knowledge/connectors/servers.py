"""An operator's own PostgreSQL and Valkey: real ones, with passwords and TLS, on loopback."""

import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg

from apps.project.child import wait_for
from apps.project.embedded import programs, user

PASSWORD = "pass'word @:/ hunter2"


def free_ports(count):
    held = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in held]
    for each in held:
        each.close()
    return ports


@contextmanager
def scratch(certificate):
    with tempfile.TemporaryDirectory() as name:
        Path(shutil.copy(certificate, f"{name}/tls.pem")).chmod(0o600)
        Path(name, "password").write_text(PASSWORD)
        user.private_folder(Path(name))
        yield Path(name)


@contextmanager
def listening(command, ports):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **user.process_options())
    try:
        held = psutil.Process(process.pid).net_connections
        assert wait_for(lambda: set(ports) <= {each.laddr.port for each in held()}, 60)
        yield
    finally:
        process.send_signal(signal.SIGINT)
        process.wait()


@contextmanager
def postgres(certificate):
    """Gives its superuser's connection."""
    folder, [port] = programs.install(), free_ports(1)
    with scratch(certificate) as home:
        cluster = f"-U admin -A scram-sha-256 --pwfile={home}/password -E UTF8 --no-sync -D {home}/data".split()
        subprocess.run([folder / "initdb", *cluster], check=True, capture_output=True, **user.process_options())
        options = f"-h 127.0.0.1 -p {port} -k {home} -F -l --ssl_cert_file={home}/tls.pem --ssl_key_file={home}/tls.pem"
        with listening([folder / "postgres", "-D", home / "data", *options.split()], [port]):
            ready = [folder / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            assert wait_for(lambda: not subprocess.run(ready).returncode, 60)
            login = {"host": "127.0.0.1", "port": port, "user": "admin", "password": PASSWORD, "dbname": "postgres"}
            with psycopg.connect(**login, autocommit=True) as admin:
                yield admin


@contextmanager
def valkey(certificate):
    """Gives its plain port and its TLS port."""
    ports = free_ports(2)
    with scratch(certificate) as home:
        options = f"--bind 127.0.0.1 --port {ports[0]} --tls-port {ports[1]} --dir {home} --tls-auth-clients no"
        files = f"--tls-cert-file {home}/tls.pem --tls-key-file {home}/tls.pem"
        command = [programs.install() / "valkey-server", *options.split(), *files.split()]
        with listening([*command, "--save", "", "--requirepass", PASSWORD], ports):
            yield ports
