"""The two places where `adsteward eval` can run: this instance's database, and another instance's API."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from apps.project import database
from apps.project.terminal import CannotStart, one_line

if TYPE_CHECKING:
    import httpx

    from apps.accounts.models import Organisation
    from apps.evaluation.runs.models import Run

Json = dict[str, Any]

PAGE = 1000
# A run outlives a restart of its server, so reading is tried again.
READS, PAUSE_SECONDS = 5, 2.0


@dataclass(frozen=True)
class Wanted:
    task: str
    dataset: str
    file: Path | None
    configuration: int | None
    account: str
    today: str

    @property
    def fields(self) -> Json:
        return {name: value for name, value in vars(self).items() if name != "file" and value not in (None, "")}

    def upload(self) -> tuple[str, bytes] | None:
        try:
            return (self.file.name, self.file.read_bytes()) if self.file else None
        except OSError as error:
            raise CannotStart(f"Cannot read {self.file}: {error.strerror}") from error


class Instance(Protocol):
    def start(self, wanted: Wanted) -> Json: ...
    def report(self, run_id: str) -> Json: ...
    def results(self, run_id: str) -> list[Json]: ...
    def cancel(self, run_id: str) -> None: ...


@contextmanager
def remote(url: str, key: str) -> Iterator[Instance]:
    import httpx

    if not url.startswith(("http://", "https://")):
        raise CannotStart("--url must begin with http:// or https://.")
    if not (key and key.isascii() and key.isprintable()):
        raise CannotStart("With --url, put an operator's API key in ADSTEWARD_KEY.")
    root, headers = url.rstrip("/").removesuffix("/api/v1"), {"Authorization": f"Bearer {key}", "Accept-Language": "en"}
    try:
        with httpx.Client(base_url=f"{root}/api/v1/evaluation", headers=headers, timeout=120) as client:
            yield Remote(client, root)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CannotStart(f"Cannot reach the instance: {one_line(error) or type(error).__name__}") from error


@dataclass(frozen=True)
class Remote:
    client: "httpx.Client"
    root: str

    def start(self, wanted: Wanted) -> Json:
        files = {"file": upload} if (upload := wanted.upload()) else None
        return body_of(self.client.post("/runs", data=wanted.fields, files=files))

    def report(self, run_id: str) -> Json:
        report = self.read(f"/runs/{run_id}")
        return report | {"url": self.root + report["url"]}

    def results(self, run_id: str) -> list[Json]:
        results: list[Json] = []
        while page := self.read(f"/runs/{run_id}/results?limit={PAGE}&offset={len(results)}")["items"]:
            results += page
        return results

    def cancel(self, run_id: str) -> None:
        self.client.post(f"/runs/{run_id}/cancel")

    def read(self, path: str) -> Json:
        import httpx

        for _attempt in range(READS - 1):
            with suppress(httpx.TransportError):
                if not (response := self.client.get(path)).is_server_error:
                    return body_of(response)
            time.sleep(PAUSE_SECONDS)
        return body_of(self.client.get(path))


def body_of(response: "httpx.Response") -> Json:
    try:
        body = response.json()
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise CannotStart(f"The address answered {response.status_code}, and not as AdSteward does. Check --url.")
    if not response.is_success:
        raise CannotStart(f"The instance answered {response.status_code}: {one_line(body.get('detail', ''))}")
    return body


@contextmanager
def local(organisation_name: str) -> Iterator[Instance]:
    with database.of_existing_instance(), within(organisation_name) as instance:
        yield instance


@contextmanager
def within(organisation_name: str) -> Iterator[Instance]:
    # Models can be imported only once Django is loaded.
    from django.utils import translation
    from django_scopes import scope

    from apps.accounts.models import Organisation

    known = Organisation.objects.order_by("name")
    found = list((known.filter(name=organisation_name) if organisation_name else known)[:2])
    if len(found) != 1:
        raise CannotStart(f"Name one of these with --org: {', '.join(known.values_list('name', flat=True)[:20])}")
    with scope(organisation=found[0]), translation.override("en"):
        yield Local(found[0])


class Local:
    """It works on the run itself, unless a worker is quicker, so `up` need not be running."""

    def __init__(self, organisation: "Organisation") -> None:
        self.organisation = organisation
        self.working = threading.Thread()

    def start(self, wanted: Wanted) -> Json:
        from django.core.files.uploadedfile import SimpleUploadedFile
        from pydantic import ValidationError

        from apps.evaluation.runs.naming import Named, start_named

        try:
            named = Named(**wanted.fields)
        except ValidationError as error:
            raise CannotStart("; ".join(f"--{each['loc'][0]}: {each['msg']}" for each in error.errors())) from error
        file = SimpleUploadedFile(*upload) if (upload := wanted.upload()) else None
        return start_named(self.organisation, named, file).model_dump(mode="json")

    def find(self, run_id: str) -> "Run":
        from apps.evaluation.runs.models import Run

        return Run.objects.select_related("job", "task").get(id=run_id)

    def report(self, run_id: str) -> Json:
        from apps.evaluation.runs.report import report_of

        run = self.find(run_id)
        if run.job and run.job.state == "queued" and not self.working.is_alive():
            self.working = threading.Thread(target=work, args=[run], daemon=True)
            self.working.start()
        elif not run.is_active and self.working.is_alive():
            self.working.join()
        return report_of(run).model_dump(mode="json")

    def results(self, run_id: str) -> list[Json]:
        from apps.evaluation.runs.report import CaseReport

        return [CaseReport.model_validate(each).model_dump(mode="json") for each in self.find(run_id).results]

    def cancel(self, run_id: str) -> None:
        from apps.core.errors import Conflict
        from apps.evaluation.runs.actions import cancel

        with suppress(Conflict):
            cancel(self.organisation, self.find(run_id))
        if self.working.is_alive():
            self.working.join(10)


def work(run: "Run") -> None:
    from django.db import connection

    from apps.jobs.worker import execute

    assert run.job_id
    try:
        execute(run.job_id)
    finally:
        connection.close()
