"""GET /healthz, for whatever watches the instance."""

import redis
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from apps.accounts.access import public
from apps.jobs.health import workers_alive
from apps.project.embedded import valkey


@public
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    missing = _first_missing()
    if missing:
        return JsonResponse({"status": "unavailable", "missing": missing}, status=503)
    return JsonResponse({"status": "ok"})


def _first_missing() -> str | None:
    try:
        valkey.ping(settings.REDIS_URL)
        return None if workers_alive() else "worker"
    except redis.RedisError:
        return "valkey"
    except DatabaseError:
        return "postgres"
