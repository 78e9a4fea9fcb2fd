"""Whether OpenTelemetry's standard variables ask for an export. Its packages are optional, so none is imported here."""

import os
import re
from importlib.metadata import PackageNotFoundError, version

from apps.project.terminal import CannotStart

ENDPOINTS = ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
PACKAGES = ("opentelemetry-sdk", "opentelemetry-exporter-otlp-proto-http")


def is_wanted() -> bool:
    is_disabled = os.environ.get("OTEL_SDK_DISABLED", "").lower() == "true"
    exporters = re.findall(r"\w+", os.environ.get("OTEL_TRACES_EXPORTER") or "otlp")
    return any(map(os.environ.get, ENDPOINTS)) and "otlp" in exporters and not is_disabled


def check() -> None:
    if not is_wanted():
        return
    variable = next(filter(os.environ.get, ENDPOINTS))
    if not re.fullmatch(r"https?://[^\s/]+(/\S*)?", os.environ[variable]):
        raise CannotStart(f"{variable} must be like http://collector:4318.")
    protocol = os.environ.get("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL")
    if protocol and protocol != "http/protobuf":
        raise CannotStart("OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf, which collectors take on port 4318.")
    try:
        for package in PACKAGES:
            version(package)
    except PackageNotFoundError:
        raise CannotStart(
            f"{variable} is set, but OpenTelemetry is not installed. "
            "Run `pip install '.[otel]'` in the clone, or set OTEL_SDK_DISABLED=true."
        ) from None
