import os

import pytest

from apps.jobs.priority import Group


@pytest.fixture
def group(tmp_path):
    (file := tmp_path / "autogroup").write_text("0")
    return Group(file)


def test_the_group_gives_way_until_the_last_heavy_work_has_ended(group, monkeypatch):
    monkeypatch.setattr(os, "getsid", lambda _pid: os.getpid())
    group.claim()
    with group.giving_way():
        with pytest.raises(KeyError), group.giving_way():
            raise KeyError
        assert group.file.read_text() == "19"
    assert group.file.read_text() == "0"


def test_a_worker_started_from_a_shell_leaves_that_session_alone(group, monkeypatch):
    monkeypatch.setattr(os, "getsid", lambda _pid: os.getppid())
    group.claim()
    with group.giving_way():
        assert group.file.read_text() == "0"
