"""GET /metrics: on a web process's own port, and on one that a worker may open for it."""

import logging
import socket
from collections.abc import Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest
from prometheus_client.core import Metric

from apps.project.monitoring import gauges

log = logging.getLogger(__name__)


def refusal(authorization: str) -> HttpResponse | None:
    if not settings.METRICS_TOKEN:
        return JsonResponse({"detail": "Metrics are off until ADSTEWARD_METRICS_TOKEN is set."}, status=404)
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() == "bearer" and constant_time_compare(token.strip(), settings.METRICS_TOKEN):
        return None
    detail = "Send ADSTEWARD_METRICS_TOKEN as a bearer token."
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})


def exposition(of_instance: Iterable[Metric] = ()) -> HttpResponse:
    readings = gauges.Readings([*REGISTRY.collect(), *gauges.of_process(), *of_instance])
    return HttpResponse(generate_latest(readings), content_type=CONTENT_TYPE_PLAIN_0_0_4)


async def metrics(request: HttpRequest) -> HttpResponse:
    if refused := refusal(request.headers.get("Authorization", "")):
        return refused
    return await sync_to_async(exposition, thread_sensitive=False)(await gauges.of_instance())


class WorkerScrape(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self) -> None:
        if self.path.partition("?")[0] != "/metrics":
            self.send_error(404)
            return
        response = refusal(self.headers.get("Authorization", "")) or exposition()
        self.send_response(response.status_code)
        for name, value in response.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.content)

    def log_message(self, format: str, *arguments: Any) -> None:
        """It would print a line for each scrape."""


class WorkerServer(ThreadingHTTPServer):
    def __init__(self, address: str) -> None:
        host, _, port = address.rpartition(":")
        self.address_family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
        super().__init__((host.strip("[]"), int(port)), WorkerScrape)

    def handle_error(self, request: Any, client_address: Any) -> None:
        log.warning("A scrape failed.", exc_info=True)


def serve_for_worker(address: str) -> WorkerServer | None:
    try:
        server = WorkerServer(address)
    except (OSError, OverflowError) as error:
        log.error("The worker runs without metrics, as it cannot listen on ADSTEWARD_WORKER_METRICS: %s", error)
        return None
    Thread(target=server.serve_forever, name="metrics", daemon=True).start()
    return server
