"""`adsteward eval`. Waiting does the job here, since another thread could not see a test's rows."""

import json
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
from django_scopes import scope

from apps.evaluation.runs.models import Run, Task
from apps.jobs.models import Job
from apps.jobs.worker import execute
from apps.project import cli, environment, evaluate, evaluating
from apps.project.cli import build_parser, main
from apps.project.terminal import CannotStart
from tests.evaluation.runs.conftest import CTR, CVR, blocking, item
from tests.loopback import Reply


def status_of(*arguments):
    return evaluate.evaluate(build_parser().parse_args(["eval", *map(str, arguments)]))


@pytest.fixture(params=["local", "remote"])
def command(request, monkeypatch, handbook, scoped, operator, api):
    def work(_seconds):
        with scope(organisation=scoped):
            execute(Job.objects.get(state="queued").id)

    monkeypatch.setattr(evaluate, "time", SimpleNamespace(sleep=work, monotonic=lambda: 0))
    if request.param == "local":
        monkeypatch.setattr(evaluate, "local", evaluating.within)
        monkeypatch.setattr(evaluating, "work", lambda run: None)
        return status_of

    def relay(sent):
        headers = {"Authorization": sent.headers["Authorization"]}
        kind = sent.headers.get("Content-Type", "")
        answer = api(None).client.generic(sent.method, sent.url.raw_path.decode(), sent.read(), kind, headers=headers)
        return httpx.Response(answer.status_code, content=answer.content)

    monkeypatch.setattr(httpx, "Client", partial(httpx.Client, transport=httpx.MockTransport(relay)))
    monkeypatch.setenv("ADSTEWARD_KEY", api(operator).key)
    return partial(status_of, "--url", "http://127.0.0.1/")


def test_a_file_passes_or_fails_by_the_threshold_and_its_runs_share_a_trend(command, tmp_path, capsys):
    (file := tmp_path / "cases.csv").write_text(f"问题,必须包含,typo\n{CTR},点击,x\n{CVR},发票,x\n", encoding="gbk")
    assert command("--file", file) == 1
    said = capsys.readouterr()
    assert (f"FAIL  {CVR}" in said.out, "50.0% (1 of 2" in said.out, "typo" in said.err) == (True, True, True)
    file.write_text(f"问题,必须包含\n{CTR},发票\n{CVR},转化\n", encoding="utf-8-sig")
    assert command("--file", file, "--threshold", "50%", "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["passed"], report["number"], report["dataset_version"]) == (True, 2, 3)
    assert [each["change"] for each in report["results"]] == ["broke", "mended"]


def test_a_stored_task_tries_a_draft(command, task_of, operator):
    task_of(item(CTR), name="nightly", threshold=0.9)
    assert command("--task", "nightly", "--configuration", blocking(operator, "点击率")) == 1
    assert command("--task", "nightly") == 0
    assert Task.objects.get().configuration is None


def test_no_score_is_neither_a_pass_nor_a_low_score(command, task_of, tmp_path, capsys):
    unscored, waiting = task_of(item(CTR, reference="x")), task_of(item(CTR), judge="annotators")
    for arguments, cause in [
        (("--dataset", unscored.dataset_id, "--threshold", 0), "Nothing was scored"),
        (("--task", waiting.id), "waits for annotators"),
        (("--task", "missing", "--json"), "missing"),
        (("--file", tmp_path / "gone.csv"), "Cannot read"),
        (("--task", waiting.id, "--configuration", 9), "no version 9"),
    ]:
        assert command(*arguments) == 2
        said = capsys.readouterr()
        assert cause in said.out + said.err
        assert "Traceback" not in said.err
    assert Run.objects.count() == 2


@pytest.mark.parametrize(("reply", "cause"), [(Reply("<html>"), "Check --url"), (Reply({"detail": "no"}, 401), "401")])
def test_a_wrong_address_or_key_is_named(serve, capsys, reply, cause):
    (server := serve()).routes["/api/v1/evaluation/runs"] = reply
    assert status_of("--url", server.url, "--key", "k", "--task", "x") == 2
    assert cause in capsys.readouterr().err


def test_a_wrong_environment_is_not_a_low_score(monkeypatch, capsys):
    def check():
        raise CannotStart("A setting is wrong.")

    monkeypatch.setattr(environment, "check", check)
    monkeypatch.setattr(cli, "_stop_on_signals", lambda: None)
    with pytest.raises(SystemExit) as ended:
        main(["eval", "--task", "x"])
    assert (ended.value.code, capsys.readouterr().err) == (2, "A setting is wrong.\n")


def test_many_unscored_cases_do_not_pass_unless_allowed(command, task_of, capsys):
    task = task_of(item(CTR), item(CVR, reference="x"))
    assert command("--task", task.id) == 2
    assert "No verdict: 1 of 2 cases were not scored" in capsys.readouterr().out
    assert [command("--task", task.id, "--max-unscored", each) for each in ("49%", "50%")] == [2, 0]
