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

from tests.instance import CHECKOUT, Instance, eventually

ASSETS = ("fixtures", "static", "templates")
REPORT = "日期,计划名称,花费,点击量\n2026-05-01,春装,99.00,9\n2026-05-02,春装,1234.50,80\n2026-05-02,夏装,20.25,3\n"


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


def do_the_main_job(instance):
    """Upload a report, ask about it, and read the answer on a Chinese page."""
    http = instance.http
    http.headers["Accept-Language"] = "zh-CN"
    login = http.get("/", follow_redirects=True).url
    fields = {"username": "operator", "password": instance.passwords["operator"]}
    http.post(login, data=fields | {"csrfmiddlewaretoken": http.cookies["csrftoken"]})
    http.headers["Authorization"] = f"Bearer {instance.key('operator', 'AdSteward')}"

    account = http.post("/api/v1/ads/accounts", json={"name": "小店"}).raise_for_status().json()["id"]
    upload = http.post(f"/api/v1/ads/accounts/{account}/imports", files={"file": ("五月.csv", REPORT.encode("gbk"))})
    job = f"/api/v1/jobs/{upload.raise_for_status().json()['job_id']}"
    eventually(lambda: http.get(job).json()["state"] not in ("queued", "running"))
    assert http.get(job).json()["state"] == "succeeded"

    question = {"input": "昨天花了多少钱", "additionalInput": {"account_id": account, "today": "2026-05-03"}}
    answer = http.post("/api/v1/ask", json=question).json()
    assert [row["spend"] for row in answer["output"]["rows"]] == [1254.75]
    page = http.get(f"/traces/{answer['additionalOutput']['trace_id']}/").text
    assert "1,254.75" in page
    assert "追踪" in page


def test_an_install_runs_the_main_job_without_the_checkout(repository, tmp_path):
    prefix, other = tmp_path / "an install", tmp_path / "another"
    from_wheel = install(wheel(repository), prefix)
    from_git = install(git_url(repository), other)
    assert files(from_git / "project/assets") == files(repository)
    # Byte for byte the same, so one start speaks for both.
    assert contents(from_wheel) == contents(from_git)
    shutil.rmtree(repository)
    run(other / "bin/adsteward", "--version", cwd=tmp_path)

    # The sandbox's program is borrowed too.
    borrowed = {"MONTY_BIN": shutil.which("monty", path=sysconfig.get_path("scripts"))}
    with Instance("--no-demo", program=prefix / "bin/adsteward", environment=borrowed) as instance:
        page = instance.http.get("/", headers={"Accept-Language": "zh-CN"}, follow_redirects=True)
        assert "登录" in page.text
        for name in ("css/console.css", "plotly/plotly.min.js"):
            assert instance.http.get(f"/static/{name}").status_code == 200
        do_the_main_job(instance)
        assert "Traceback" not in instance.output, instance.output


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
