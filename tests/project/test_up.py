"""`adsteward up` against real processes. Starts are slow, so the tests share instances and each leaves its own well."""

import signal
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection

import psutil
import psycopg
import pytest

from apps.project.home import Home
from tests.instance import PARTS, Instance, eventually, free_port, query


@pytest.fixture(scope="module")
def instance():
    with Instance(folder="广告 管家, " + "long" * 25) as started:
        yield started


def processes(instance):
    # Servers that were taken over from a killed supervisor are not children of this one.
    roots = [psutil.Process(instance.pid(part)) for part in PARTS if (instance.home / "run" / f"{part}.pid").exists()]
    return [process for root in roots for process in (root, *root.children(recursive=True))]


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_first_start_prints_a_working_login_for_each_role(instance):
    assert sorted(instance.passwords) == ["advertiser", "annotator", "operator"]
    assert len(set(instance.passwords.values())) == 3
    script = (
        "from apps.accounts.models import Member\n"
        f"print([Member.everyone.get(username=u).check_password(p) for u, p in {instance.passwords}.items()])"
    )
    assert instance.run("manage", "shell", "-v0", "-c", script).stdout == "[True, True, True]\n"


def test_static_files_are_served_and_nothing_warns(instance):
    stylesheet = instance.http.get("/static/css/console.css")
    assert stylesheet.status_code == 200
    assert len(stylesheet.content) == int(stylesheet.headers["content-length"]) > 0
    assert not any(word in instance.output.lower() for word in ("warning", "error", "traceback")), instance.output


def test_only_the_web_server_listens_and_only_on_loopback(instance):
    listening = {
        each.laddr for each in psutil.Process(instance.pid("web")).net_connections() if each.status == "LISTEN"
    }
    assert listening == {("127.0.0.1", instance.port)}
    assert query(instance, "SHOW listen_addresses") == [("",)]
    assert Home(instance.home).sockets.stat().st_mode & 0o077 == 0
    assert (instance.home / "secret-key").stat().st_mode & 0o077 == 0


def test_a_foreign_host_name_is_refused(instance):
    assert instance.http.get("/healthz", headers={"Host": "other.example"}).status_code == 400


def test_a_key_from_the_command_line_opens_the_api(instance):
    key = instance.key("operator", "新组织")
    members = instance.http.get("/api/v1/members", headers={"Authorization": f"Bearer {key}"})
    assert members.json()["count"] == 1


def test_an_oversized_upload_is_refused_before_its_body_is_sent(instance):
    with closing(HTTPConnection("127.0.0.1", instance.port, timeout=20)) as connection:
        connection.request("POST", "/api/v1/anything", headers={"Content-Length": str(202 * 1024 * 1024)})
        response = connection.getresponse()
        assert response.status == 413
        assert b"200 MB" in response.read()


def test_a_second_up_on_the_same_home_says_so(instance):
    done = instance.run("up", "--port", str(free_port()))
    assert done.returncode == 1
    assert done.stderr.startswith("AdSteward is already running")
    assert instance.healthy()


def test_it_recovers_after_the_supervisor_is_killed(instance):
    orphans = [psutil.Process(instance.pid(part)) for part in ("web", "worker", "scheduler")]
    secret_key = (instance.home / "secret-key").read_text()
    instance.stop(signal.SIGKILL)
    instance.start()
    assert all(map(has_ended, orphans))
    assert "user name:" not in instance.output
    assert "manage changepassword" in instance.output
    assert (instance.home / "secret-key").read_text() == secret_key

    everything = processes(instance)
    assert instance.stop(signal.SIGINT) == 0
    assert all(map(has_ended, everything))
    # With `up` gone, a management command runs the servers for as long as it needs them.
    script = "from apps.accounts.models import Organisation as O; print(O.objects.filter(name='Demo').count())"
    assert instance.run("manage", "shell", "-v0", "-c", script).stdout == "1\n"
    assert not Home(instance.home).sockets.exists()
    instance.start()


def test_it_recovers_offline_after_everything_is_killed_and_spares_whoever_got_the_numbers(instance):
    everything = processes(instance)
    instance.stop(signal.SIGKILL)
    for process in everything:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: all(map(has_ended, everything)))

    owner = (instance.home / "postgres").stat().st_uid
    with subprocess.Popen(["sleep", "600"], start_new_session=True, user=owner) as bystander:
        try:
            for part in PARTS:
                (instance.home / "run" / f"{part}.pid").write_text(str(bystander.pid))
            lock = instance.home / "postgres" / "postmaster.pid"
            lock.write_text("\n".join([str(bystander.pid), *lock.read_text().split("\n")[1:]]))
            instance.environment["ADSTEWARD_CONDA_MIRROR"] = (instance.scratch / "no-mirror").as_uri()
            instance.start()
            assert bystander.poll() is None
        finally:
            bystander.kill()
    assert query(instance, "SELECT count(*) FROM accounts_organisation WHERE name = 'Demo'") == [(1,)]


def test_external_servers_replace_the_embedded_ones(instance):
    lender = Home(instance.home)
    with psycopg.connect(lender.database_url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE elsewhere")
    environment = {
        "DATABASE_URL": lender.database_url.removesuffix("adsteward") + "elsewhere",
        "REDIS_URL": f"{lender.redis_url}?db=1",
        "ADSTEWARD_PUBLIC_URL": "https://ads.example.com",
    }
    with Instance("--no-demo", environment=environment) as other:
        assert list(other.passwords) == ["operator"]
        assert "ready at https://ads.example.com" in other.output
        assert other.http.get("/healthz", headers={"Host": "ads.example.com"}).status_code == 200
        assert not (other.home / "postgres").exists()
        started = processes(other)
        assert other.stop(signal.SIGTERM) == 0
        assert all(map(has_ended, started))
    assert instance.healthy()
