from tests.faults.conftest import JOB_THREADS
from tests.faults.steps import RIDDLE, after, down, reply, writes_held
from tests.instance import eventually, query


def test_a_killed_import_index_build_and_evaluation_each_finish_once(live, api, model, release):
    account = api.new_account()
    source = api.post("/knowledge/sources", name="Handbook", kind="upload")["id"]
    documents = [{"key": key, "title": f"Invoices {key}", "text": f"Invoice {key} comes by post."} for key in "abc"]
    questions = [f"{RIDDLE} ({word})" for word in ("morning", "noon", "night")]
    model.play(reply("First."), after(release, reply("Never heard.")), reply("Second."), reply("Third."))

    with writes_held(live, "ads_figure", "knowledge_passage") as waiting:
        importing = api.start_import(account)
        indexing = api.post(f"/knowledge/sources/{source}/documents", documents=documents)["job_id"]
        evaluation = api.start_evaluation(*questions)
        eventually(lambda: waiting() == 2 and len(model.requests) == 2)
        with down(live, "worker", "scheduler"):
            assert api.imported_rows(account) == []
            meanwhile = api.start_import(other := api.new_account())

    for job in map(api.finished, (importing, indexing, evaluation["job_id"])):
        assert (job["state"], job["tries"]) == ("succeeded", 2)
        assert "The worker stopped while it was running the job." in [line["text"] for line in job["log"]]
    assert api.finished(meanwhile)["tries"] == 1
    assert api.imported_rows(account) == api.imported_rows(other) == [2]
    assert query(live, "SELECT count(*) FROM accounts_auditentry WHERE action = 'import.store'") == [(2,)]

    hits = api.post("/knowledge/search", query="invoice", source_ids=[source])["hits"]
    assert sorted(hit["document_key"] for hit in hits) == ["a", "b", "c"]
    assert query(live, "SELECT count(*) FROM knowledge_passage") == [(3,)]

    # Only the case that was under way is asked again.
    assert [sum(each in prompt for prompt in model.prompts) for each in questions] == [1, 2, 1]
    results = api.get(f"/evaluation/runs/{evaluation['run_id']}/results")["items"]
    assert [(each["answer"], each["outcome"]) for each in results] == [
        (answer, "passed") for answer in ("First.", "Second.", "Third.")
    ]


def test_jobs_that_all_hang_stop_neither_the_schedules_nor_the_signs_of_life(live, api):
    accounts = [api.new_account() for _ in range(JOB_THREADS + 1)]
    with writes_held(live, "ads_figure") as waiting:
        jobs = [api.start_import(account) for account in accounts]
        eventually(lambda: waiting() == JOB_THREADS)
        # Only a tick and the worker's pulse write these rows again.
        for table in ("jobs_schedule", "jobs_worker"):
            query(live, f"DELETE FROM {table} RETURNING 1")
        eventually(lambda: query(live, "SELECT 1 FROM jobs_schedule") and live.healthy())
        assert sorted(api.get(f"/jobs/{job}")["state"] for job in jobs) == ["queued", *["running"] * JOB_THREADS]
    assert {(job["state"], job["tries"]) for job in map(api.finished, jobs)} == {("succeeded", 1)}
