import socketserver
import threading
from datetime import UTC, date, datetime, timedelta
from email import message_from_bytes, policy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from apps.ads.models import AdAccount
from apps.advisor.briefings.tasks import enqueue_due
from apps.jobs.models import Job
from apps.jobs.worker import execute
from apps.outbox.tasks import retry_due

# A Wednesday, and 07:00 of it in Shanghai.
TODAY = date(2025, 4, 16)
DAWN = datetime(2025, 4, 15, 23, tzinfo=UTC)
YESTERDAY = TODAY - timedelta(1)


class Clock:
    """Python's, and not the database's, so every job is due."""

    now = DAWN

    def tick(self, **passing):
        self.now += timedelta(**passing)
        enqueue_due()
        retry_due()
        work()


def work():
    while job := Job.objects.filter(state="queued").order_by("created_at").first():
        Job.objects.filter(id=job.id).update(due_at=DAWN)
        execute(job.id)
        job.refresh_from_db()
        assert job.state == "succeeded", job.log


@pytest.fixture
def clock(monkeypatch, scoped):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def report(last, days=21, name="Tents"):
    """Two steady plans. On `YESTERDAY` the first earns half."""
    rows = ["Day,Campaign,Currency code,Cost,Impr.,Clicks,Conversions,Conv. value"]
    for day in (last - timedelta(back) for back in range(days)):
        rows.append(f"{day},{name},USD,100,5000,200,20,{200 if day == YESTERDAY else 400}")
        rows.append(f"{day},Stoves,USD,50,2500,100,10,200")
    return "\n".join(rows)


class Shop:
    def __init__(self, client):
        self.client = client
        self.id = client.post("/ads/accounts", {"name": "Camp"}).json()["id"]

    @property
    def account(self):
        return AdAccount.objects.get(id=self.id)

    def upload(self, text):
        self.client.upload(f"/ads/accounts/{self.id}/imports", SimpleUploadedFile("report.csv", text.encode()))
        work()
        return self

    def ask(self, text, after=None, **more):
        given = {"account_id": self.id, "conversation_id": after and after["additionalOutput"]["conversation_id"]}
        return self.client.post("/ask", {"input": text, "additionalInput": given | more}).json()

    def text(self, question, **more):
        return self.ask(question, **more)["additionalOutput"]["text"]

    def subscribe(self, **fields):
        return self.client.post("/subscriptions", {"account_id": self.id, **fields})


@pytest.fixture
def shop(api, advertiser, clock):
    return Shop(api(advertiser))


class Session(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            answer = self.server.answers.get(line[:4].upper(), b"250 fine")
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.mails.append(message_from_bytes(data, policy=policy.default))
            self.wfile.write(answer + b"\r\n")


@pytest.fixture
def smtp(settings):
    with socketserver.TCPServer(("127.0.0.1", 0), Session) as server:
        server.mails, server.answers = [], {}
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.DEFAULT_FROM_EMAIL = "AdSteward <ads@example.com>"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
