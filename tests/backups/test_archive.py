import json
import random
from zipfile import ZipFile

import pytest
from django.db import connection

from apps.project import schema
from apps.project.backups import archive, postgres, saving
from apps.project.cli import build_parser
from apps.project.terminal import CannotStart

DUMP = random.Random(1).randbytes(300)


@pytest.fixture
def file(tmp_path):
    archive.write(path := tmp_path / "backup.zip", [DUMP[:100], DUMP[100:]], "密钥", [("ads", "0001_initial")])
    return path


def read(path):
    try:
        with archive.opened(path) as backup, backup.dump() as dump:
            return dump.read(), backup.secret_key, backup.manifest.migrations
    except CannotStart as error:
        return str(error)


def test_a_changed_byte_is_harmless_or_refused(file):
    whole, right = file.read_bytes(), (DUMP, "密钥", [("ads", "0001_initial")])
    assert read(file) == right
    for place in range(len(whole)):
        file.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        got = read(file)
        assert got == right or "damaged" in got or "not a backup" in got, place


def test_one_cut_short_anywhere_is_called_so(file):
    whole = file.read_bytes()
    for length in range(50, len(whole), 13):
        file.write_bytes(whole[:length])
        assert "cut short" in read(file), length


def test_other_files_are_named_for_what_they_are(tmp_path):
    path = tmp_path / "other"
    assert ("not there" in read(path), "not a file" in read(tmp_path)) == (True, True)
    for content in (b"", b"PGDMP\x01"):
        path.write_bytes(content)
        assert "not a backup" in read(path)
    later = {"product": "adsteward", "format": 2, "version": "9.0"}
    for manifest, words in (({"name": "a browser extension"}, "not a backup"), (later, "later AdSteward (9.0)")):
        with ZipFile(path, "w") as other:
            other.writestr(archive.MANIFEST, json.dumps(manifest))
        assert words in read(path)


def test_a_failed_backup_leaves_the_earlier_one_and_nothing_else(file):
    def failing():
        yield b"half"
        raise CannotStart("pg_dump failed")

    before = file.read_bytes()
    with pytest.raises(CannotStart):
        archive.write(file, failing(), "key", [])
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)


def test_only_a_backup_is_written_over(file):
    (notes := file.with_name("notes.txt")).write_text("mine")
    for path, words in ((notes, "not replaced"), (file.parent / "missing" / "x.zip", "no folder")):
        with pytest.raises(CannotStart, match=words):
            saving.backup_path(path)
    assert (saving.backup_path(file), saving.backup_path(file.parent).parent) == (file, file.parent)


def test_a_missing_folder_does_not_become_a_file(tmp_path, capsys):
    assert build_parser().parse_args(["backup", f"{tmp_path}/"]).file == tmp_path
    with pytest.raises(SystemExit):
        build_parser().parse_args(["backup", f"{tmp_path}/unmounted/"])
    assert "no folder" in capsys.readouterr().err


def test_no_password_is_on_a_command_line(monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "PASSWORD", "p@ss word")
    assert "p@ss" not in " ".join(postgres.address())
    with postgres.running(["printenv", "PGPASSWORD"]) as process:
        assert process.stdout.read() == b"p@ss word\n"


def test_a_database_is_current_behind_or_newer(db):
    schema.require_current()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
        with pytest.raises(CannotStart, match="not migrated"):
            schema.require_current()
        cursor.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('later_app', '0001_initial', now())")
        with pytest.raises(CannotStart, match=r"newer.*later_app"):
            schema.require_current()
