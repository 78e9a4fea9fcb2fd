from django.utils import timezone

from apps.jobs.models import Worker


def test_it_waits_for_a_worker(client, db):
    response = client.get("/healthz")
    assert (response.status_code, response.json()["missing"]) == (503, "worker")
    Worker.objects.create(name="one", seen_at=timezone.now())
    assert client.get("/healthz").status_code == 200


def test_it_notices_that_valkey_is_gone(client, db, settings, tmp_path):
    Worker.objects.create(name="one", seen_at=timezone.now())
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    response = client.get("/healthz")
    assert (response.status_code, response.json()["missing"]) == (503, "valkey")
