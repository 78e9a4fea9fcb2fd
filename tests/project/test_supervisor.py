import pytest

from apps.project.child import Child, stop
from apps.project.home import Home
from apps.project.supervisor import Watch
from tests.instance import eventually


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path)
    home.prepare()
    return home


def test_restarts_slow_down_and_start_afresh_after_a_steady_run(home):
    child = Child("brief", home, ["true"])
    watch, now, delays = Watch(child, started_at=0), 0, []
    for lifetime in [0] * 8 + [60]:
        eventually(lambda: not child.running())
        now += lifetime
        watch.check(now)
        delays.append(watch.restart_at - now)
        now = watch.restart_at
        watch.check(now)
    stop([child])
    assert delays == [0.5, 1, 2, 4, 8, 16, 30, 30, 0.5]


def test_a_running_child_is_not_started_twice_and_another_command_can_stop_it(home):
    first, second = (Child("sleeper", home, ["sleep", "600"]) for _ in range(2))
    first.start()
    pid = first.pid_file.read_text()
    second.start()
    assert second.pid_file.read_text() == pid
    stop([second])
    assert not first.running()


def test_a_child_that_ignores_the_request_to_stop_is_killed(home):
    ready = home.path / "ready"
    child = Child("stubborn", home, ["sh", "-c", "trap '' TERM; touch ready; sleep 600"], {"cwd": home.path}, grace=0.3)
    child.start()
    eventually(ready.exists)
    stop([child])
    assert not child.running()
