"""Whatever keeps a command from running is one clear line."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.instance import CHECKOUT, Instance


@pytest.fixture
def instance():
    with closing(Instance()) as unstarted:
        yield unstarted


def complaint(done):
    assert done.returncode == 1, done
    (line,) = done.stderr.splitlines()
    return line


def up(instance, *options, **environment):
    instance.environment |= environment
    return instance.run("up", "--port", str(instance.port), *options, timeout=120)


def test_a_port_in_use(instance):
    with socket.create_server(("127.0.0.1", instance.port)):
        assert complaint(up(instance)).startswith(f"Port {instance.port} is in use.")


def test_a_failed_download_leaves_no_half_install(instance):
    cache, mirror = instance.scratch / "cache", instance.scratch / "mirror"
    mirror.mkdir()
    line = complaint(up(instance, ADSTEWARD_CACHE=str(cache), ADSTEWARD_CONDA_MIRROR=mirror.as_uri()))
    assert line.startswith("Could not download PostgreSQL and Valkey")
    assert list(cache.glob("*/bin")) == []


def test_a_home_that_cannot_be_a_folder(instance):
    instance.home.write_text("a file")
    assert complaint(up(instance)).startswith(f"Cannot keep data in {instance.home}")


def test_a_home_under_a_closed_folder_is_explained_to_root_and_works_for_others(instance):
    instance.scratch.chmod(0o700)
    done = instance.run("manage", "dbshell", "--", "-Atc", "SELECT 6 * 7")
    if os.geteuid() == 0:
        assert f"cannot reach {instance.home}" in complaint(done)
    else:
        assert done.stdout.splitlines()[-1] == "42"


def test_a_database_that_does_not_answer(instance, servers, settings):
    url = f"postgres://someone:hunter2@/adsteward?host={instance.scratch}"
    line = complaint(up(instance, DATABASE_URL=url, REDIS_URL=settings.REDIS_URL))
    assert line.startswith("Cannot use the database")
    assert "hunter2" not in line


def test_a_database_that_takes_no_tables(instance, servers, settings):
    url = urlsplit(settings.DATABASE_URL)._replace(path="/postgres")
    read_only = {"PGOPTIONS": "-c default_transaction_read_only=on"}
    line = complaint(up(instance, DATABASE_URL=url.geturl(), REDIS_URL=settings.REDIS_URL, **read_only))
    assert line.startswith("Cannot use the database")
    assert "read-only" in line


def test_packages_that_cannot_be_downloaded(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(CHECKOUT / name, tmp_path)
    # An environment that borrows our pip, since making a whole one is slow.
    venv.create(tmp_path / ".venv", symlinks=True)
    (tmp_path / ".venv/bin/pip").touch()
    offline = {"PYTHONPATH": sysconfig.get_path("purelib"), "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    done = subprocess.run(
        ["make", "run"], cwd=tmp_path, env={"PATH": os.environ["PATH"], **offline}, capture_output=True, text=True
    )
    ours, _makes = done.stderr.splitlines()
    assert ours.startswith("Could not install the Python packages")
    assert "No matching distribution" in (tmp_path / ".venv/install.log").read_text()
    assert not (tmp_path / ".venv/.installed").exists()


def test_manage_py_outside_the_environment_points_to_it():
    done = subprocess.run([sys.executable, "-S", CHECKOUT / "manage.py", "check"], capture_output=True, text=True)
    assert complaint(done).endswith("Use .venv/bin/python, which `make run` builds.")


def test_a_valkey_that_does_not_answer(instance, settings):
    line = complaint(up(instance, DATABASE_URL=settings.DATABASE_URL, REDIS_URL=f"unix://{instance.scratch}/none"))
    assert line.startswith("Cannot use the server of REDIS_URL")


def test_a_key_for_a_home_that_was_never_started(instance):
    assert complaint(instance.run("key", "--org", "Shop", "--role", "operator")).startswith("There is no instance")
    assert not instance.home.exists()
