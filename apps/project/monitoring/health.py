"""Whether the instance works, and whether this web process should be sent requests."""

import asyncio
from functools import cache

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, JsonResponse
from django.urls import get_resolver
from django.views.decorators.http import require_safe

from apps.accounts.access import public
from apps.jobs.health import workers_alive
from apps.project.embedded import valkey
from apps.project.monitoring.patience import Question


def _valkey_answers() -> bool:
    valkey.ping(settings.REDIS_URL)
    return True


@cache
def latest_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())


def _schema_is_current() -> bool:
    """Or newer, as it is for the old processes during a rolling upgrade."""
    return latest_migrations() <= MigrationRecorder(connection).applied_migrations().keys()


@cache
def _load() -> bool:
    """Django leaves the views to the first request, which should not be a user's."""
    return bool(get_resolver().url_patterns and latest_migrations())


LOADED = Question(_load)
VALKEY, WORKER, SCHEMA = Question(_valkey_answers), Question(workers_alive), Question(_schema_is_current)


@public
@require_safe
async def healthz(request: HttpRequest) -> JsonResponse:
    return await _verdict("worker", WORKER)


async def livez(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


async def readyz(request: HttpRequest) -> JsonResponse:
    if not await LOADED.answer():
        return _unavailable("startup")
    return await _verdict("schema", SCHEMA)


async def _verdict(name: str, of_database: Question[bool]) -> JsonResponse:
    has_valkey, holds = await asyncio.gather(VALKEY.answer(), of_database.answer())
    for missing, is_there in {"valkey": has_valkey, "postgres": holds is not None, name: holds}.items():
        if not is_there:
            return _unavailable(missing)
    return JsonResponse({"status": "ok"})


def _unavailable(missing: str) -> JsonResponse:
    return JsonResponse({"status": "unavailable", "missing": missing}, status=503)
