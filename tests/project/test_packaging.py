"""An installed copy runs with no checkout in sight."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.instance import CHECKOUT, Instance

ASSETS = ("fixtures", "static", "templates")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def files(root):
    return {path.relative_to(root) for name in ASSETS for path in (root / name).rglob("*") if path.is_file()}


@pytest.fixture
def repository(tmp_path):
    """The checkout as a clone would have it: without compiled translations."""
    path = tmp_path / "source"
    shutil.copytree(CHECKOUT, path, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.mo", "build", "dist"))
    shutil.copy(CHECKOUT / ".gitignore", path)
    run("git", "init", cwd=path)
    run("git", "add", ".", cwd=path)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    run("git", *identity, "commit", "--message=Test", cwd=path)
    return path


def wheel(repository):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=repository)
    return next(repository.glob("dist/*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


def install(source, prefix):
    """Gives the installed package."""
    venv.create(prefix, symlinks=True)
    (packages,) = prefix.glob("lib/*/site-packages")
    # Borrow the dependencies. The .pth files beside them, which lead to the checkout, are not followed.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-compile")
    run(prefix / "bin/python", "-m", "pip", "install", *options, source, cwd=prefix)
    return packages / "apps"


def contents(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_an_install_has_its_templates_styles_and_translations(repository, tmp_path):
    prefix = tmp_path / "an install"
    from_git = install(git_url(repository), prefix)
    from_wheel = install(wheel(repository), tmp_path / "another")
    assert files(from_git / "project/assets") == files(repository)
    # Byte for byte the same, so one start speaks for both.
    assert contents(from_wheel) == contents(from_git)
    shutil.rmtree(repository)
    run(tmp_path / "another/bin/adsteward", "--version", cwd=tmp_path)

    # The sandbox's program is borrowed too.
    borrowed = {"MONTY_BIN": shutil.which("monty", path=sysconfig.get_path("scripts"))}
    with Instance("--no-demo", program=prefix / "bin/adsteward", environment=borrowed) as instance:
        page = instance.http.get("/", headers={"Accept-Language": "zh-CN"}, follow_redirects=True)
        assert "登录" in page.text
        assert instance.http.get("/static/css/console.css").status_code == 200


def test_every_dependency_is_pinned():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    waiting = [Requirement(line) for line in (*project["dependencies"], *project["optional-dependencies"]["dev"])]
    seen = set()
    while waiting:
        wanted = waiting.pop()
        for extra in {"", *wanted.extras}:
            if (key := (canonicalize_name(wanted.name), extra)) not in seen:
                seen.add(key)
                needs = map(Requirement, requires(wanted.name) or ())
                waiting += [each for each in needs if not each.marker or each.marker.evaluate({"extra": extra})]
    pinned = {canonicalize_name(line.split("==")[0]) for line in (CHECKOUT / "constraints.txt").read_text().split()}
    assert {name for name, _ in seen} - pinned == set()
