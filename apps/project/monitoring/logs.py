"""The log of every process: lines for people, or one JSON object a record."""

import json
import logging
import re
import sys
import threading
from datetime import UTC, datetime
from logging.config import dictConfig
from types import TracebackType
from typing import Any

from apps.core import log_context

CREDENTIALS = re.compile(
    r"(?<=://)[^\s/@]{1,500}(?=@)"
    r"|(?<=\bBearer )[\w.~+/=-]{8,}"
    r"|(?P<name>[?&][\w-]{0,40}(?:key|token|secret|password|sign|signature)=)[^\s&'\"]+",
    re.IGNORECASE,
)
# A shorter one would match by chance.
SHORTEST_QUESTION = 4
# At INFO they tell of each tick of the scheduler.
TICKING = ("celery.app.trace", "celery.worker.strategy", "celery.beat")


def configuration(level: str, form: str) -> dict[str, Any]:
    is_debug = level == "DEBUG"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"chosen": {"()": Json if form == "json" else Line}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "chosen"}},
        # At DEBUG, libraries print prompts and the text of documents.
        "root": {"handlers": ["console"], "level": "INFO" if is_debug else level},
        "loggers": {
            **{name: {"level": "DEBUG" if is_debug else "NOTSET"} for name in ("apps", "celery")},
            **{name: {"level": "NOTSET" if level != "INFO" else "WARNING"} for name in TICKING},
            "django": {"handlers": [], "level": "NOTSET"},
            # It has handlers of its own by now. Below this level it prints each address, with what was searched for.
            "uvicorn": {"handlers": [], "level": "WARNING", "propagate": True},
            # Below this level they print addresses and headers, which may hold credentials.
            **{name: {"level": "WARNING"} for name in ("httpx", "httpcore", "httpx2", "httpcore2", "mcp", "amqp")},
            # The MCP client quotes answers that it cannot read, and a server may echo a credential.
            **{name: {"level": "CRITICAL"} for name in ("mcp.client", "client")},
            # It warns at each try to connect. Our backend says when the database goes, and when it is back.
            "psycopg.pool": {"level": "ERROR"},
            # It prints a traceback for each second that Valkey is away, which `/readyz` and the worker report.
            "channels_redis.pubsub": {"level": "CRITICAL"},
            # A 4xx is the client's news, and a 503 says "not now".
            "django.request": {"level": "ERROR", "filters": [lambda record: getattr(record, "status_code", 0) != 503]},
        },
    }


def configure(given: dict[str, Any]) -> None:
    dictConfig(given)
    if given["formatters"]["chosen"]["()"] is Json:
        # Python would print these itself, over several lines.
        logging.captureWarnings(True)
        sys.excepthook = _uncaught
        threading.excepthook = lambda raised: _uncaught(raised.exc_type, raised.exc_value, raised.exc_traceback)


def _uncaught(kind: type[BaseException], fault: BaseException | None, traceback: TracebackType | None) -> None:
    if fault and kind is not SystemExit:
        logging.getLogger("python").critical("Uncaught exception", exc_info=(kind, fault, traceback))


def masked(text: str, question: str) -> str:
    if len(question := question.strip()) >= SHORTEST_QUESTION:
        for quoted in (question, repr(question)[1:-1], json.dumps(question)[1:-1]):
            text = text.replace(quoted, "[question]")
    return CREDENTIALS.sub(lambda found: f"{found['name'] or ''}***", text)


def parts_of(record: logging.LogRecord) -> tuple[str, dict[str, Any], str]:
    """The message, the ids with whatever came as `extra={"fields": ...}`, and the traceback."""
    subject = log_context.current(record.exc_info[1] if record.exc_info else None)
    traceback = logging.Formatter().formatException(record.exc_info) if record.exc_info else ""
    fields = {**subject.ids, **getattr(record, "fields", {})}
    return masked(record.getMessage(), subject.question).rstrip(), fields, masked(traceback, subject.question)


class Line(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message, fields, traceback = parts_of(record)
        told = "".join(f" {name}={value}" for name, value in fields.items())
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {message}{told}\n{traceback}".rstrip()


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message, fields, traceback = parts_of(record)
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": message,
            **fields,
        }
        # Escaped to ASCII, so that it is one valid line whatever the text and the terminal's encoding.
        return json.dumps(line | ({"exception": traceback} if traceback else {}), default=str)
