"""One database through its life, by the real commands: made early, upgraded, backed up, and restored elsewhere."""

import json
import secrets
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest
from django.conf import settings

from apps.project.backups import archive
from apps.project.child import try_lock
from apps.project.home import Home
from tests.instance import CHECKOUT, Instance
from tests.loopback import Web

KEY = f"a key of {secrets.token_hex(30)}"


@pytest.fixture(scope="module")
def model():
    with Web().running() as server:
        yield server


@pytest.fixture(scope="module")
def common(model):
    return {
        "PYTHONPATH": str(CHECKOUT),
        "ADSTEWARD_ALLOW_HOSTS": f"127.0.0.1:{model.server_port}",
        "ADSTEWARD_PUBLIC_URL": "http://testserver",
    }


@pytest.fixture(scope="module")
def original(servers, common):
    """On DATABASE_URL, and never started."""
    name = f"backup_{secrets.token_hex(4)}"
    url = f"{settings.DATABASE_URL.rpartition('/')[0]}/{name}"
    given = {"DATABASE_URL": url, "REDIS_URL": settings.REDIS_URL, "ADSTEWARD_SECRET_KEY": KEY}
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        with closing(Instance(environment=common | given)) as instance:
            yield instance
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def succeed(instance, *words):
    done = instance.run(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(instance, *words):
    done = instance.run(*words)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def stage(instance, call):
    said = succeed(instance, "manage", "shell", "-v0", "-c", f"from tests.backups import stages; stages.{call}")
    return said and json.loads(said)


def query(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        found = connection.execute(statement)
        return found.description and found.fetchall()


def test_early_data_is_upgraded_backed_up_and_restored_into_a_new_home(original, model, common):
    url, kept = original.environment["DATABASE_URL"], original.home / "backups"
    stage(original, "store_early_rows()")
    early = query(url, "SELECT app, name FROM django_migrations ORDER BY id")

    kept.write_text("in the way")
    assert "was not migrated, since it could not be backed up" in refusal(original, "migrate")
    assert query(url, "SELECT count(*) FROM django_migrations") == [(len(early),)]
    kept.unlink()
    kept.mkdir()
    older = [kept / f"before-migrating-2020010{day}-000000-at-{day}.zip" for day in (1, 2, 3)]
    for each in (*older, by_hand := kept / "adsteward-20190101-000000.zip"):
        each.touch()
    succeed(original, "migrate")
    (made,) = set(kept.iterdir()) - {*older[1:], by_hand}
    assert len(list(kept.iterdir())) == 4
    with archive.opened(made) as backup:
        assert backup.manifest.migrations == early

    seen = stage(original, f"use('{model.url}/v1')")
    assert "1,047,924.43" in seen["answer"]
    assert (seen["hits"][0][0], seen["notice"], seen["trace"]) == ("ctr", True, True)
    file = original.scratch / "备份 1.zip"
    # With a write under way, as in a running instance.
    with psycopg.connect(url) as writer:
        writer.execute("UPDATE accounts_member SET is_active = false")
        succeed(original, "backup", file)
        assert "in use" in refusal(original, "restore", file, "--replace")
        writer.rollback()
    assert file.stat().st_mode & 0o777 == 0o600

    with closing(Instance(environment=common | {"ADSTEWARD_SECRET_KEY": "another"})) as new:
        assert "ADSTEWARD_SECRET_KEY differs" in refusal(new, "restore", file)
        assert not new.home.exists()
        del new.environment["ADSTEWARD_SECRET_KEY"]
        succeed(new, "restore", file)
        assert Home(new.home).secret_key() == KEY
        assert stage(new, "look()") == seen
        assert model.asked[0].headers["Authorization"] == "Bearer sk-kept-secret"
        with (new.home / "run" / "up.lock").open("ab") as lock:
            assert try_lock(lock)
            assert "is running" in refusal(new, "restore", file, "--replace")

    query(url, "INSERT INTO django_migrations (app, name, applied) VALUES ('ads', '9999_later', now())")
    assert "newer than this AdSteward" in refusal(original, "migrate")
    assert "not empty" in refusal(original, "restore", file)

    # Its checksums are right, so the fault shows only when most of it has been loaded.
    with ZipFile(file) as whole:
        archive.write(short := original.scratch / "short.zip", [whole.read(archive.DUMP)[:-2000]], KEY, early)
    assert "Nothing was restored" in refusal(original, "restore", short, "--replace")
    assert query(url, "SELECT count(*) FROM django_migrations WHERE name = '9999_later'") == [(1,)]

    succeed(original, "restore", made, "--replace")
    assert query(url, "SELECT app, name FROM django_migrations ORDER BY id") == early
    assert query(url, "SELECT to_regclass('llm_endpoint'), username FROM accounts_member") == [(None, "lin")]
    later = max(kept.glob("before-restoring-*"))
    assert "made by a later AdSteward" in refusal(original, "restore", later, "--replace")
