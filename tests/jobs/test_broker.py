from celery import Celery

from apps.jobs import broker
from apps.jobs.actions import enqueue
from tests.jobs.handlers import greet


def test_a_broker_that_is_down_leaves_the_job_waiting(
    advertiser, tmp_path, monkeypatch, caplog, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(broker, "current_app", Celery(broker=f"redis+socket://{tmp_path}/none", set_as_current=False))
    with django_capture_on_commit_callbacks(execute=True):
        job = enqueue(greet(advertiser.id), advertiser)
    job.refresh_from_db()
    assert job.state == "queued"
    assert "The broker cannot be reached" in caplog.text
