import os
import re
import subprocess
import sys

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.conf import settings

from apps.project.asgi import application
from tests.core import test_refusals
from tests.instance import CHECKOUT

SITE = "https://ads.example.com"


def answer(path, method="GET", host="localhost", **options):
    """From the whole web application, called in this process over plain HTTP, as a proxy or a probe would."""

    async def call():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application), base_url=f"http://{host}") as client:
            return await client.request(method, path, **options)

    return async_to_sync(call)()


def test_the_deployment_check_is_clean_behind_tls():
    environment = os.environ | {"ADSTEWARD_PUBLIC_URL": SITE, "DJANGO_SETTINGS_MODULE": "apps.project.settings"}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level=DEBUG"]
    done = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "System check identified no issues (0 silenced).\n")


@pytest.fixture
def behind_tls(settings, monkeypatch):
    """The middleware reads these as it is made."""
    from apps.project.asgi import django_application

    settings.ALLOWED_HOSTS = ["localhost", "ads.example.com"]
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST, settings.SECURE_HSTS_SECONDS = True, "ads.example.com", 60
    monkeypatch.setattr(django_application, "_middleware_chain", type(django_application)()._middleware_chain)


@pytest.mark.parametrize("host", ["ads.example.com", "localhost"])
@pytest.mark.parametrize("said", [None, "https", "HTTPS", "https, http"])
def test_no_proxy_gets_a_redirect_loop(behind_tls, host, said):
    response = answer("/api/v1/docs", host=host, headers={"X-Forwarded-Proto": said} if said else {})
    assert (response.status_code, response.headers["Strict-Transport-Security"]) == (200, "max-age=60")


def test_plain_http_at_the_proxy_is_sent_to_the_public_address(behind_tls):
    response = answer("/chat/?a=1", headers={"X-Forwarded-Proto": "http"})
    assert (response.status_code, response.headers["Location"]) == (301, f"{SITE}/chat/?a=1")


@pytest.mark.parametrize("path", ["/healthz", "/livez"])
@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "http"}])
def test_a_probe_is_answered_over_plain_http(behind_tls, transactional_db, path, headers):
    assert "status" in answer(path, headers=headers).json()


def test_without_tls_nothing_is_redirected_or_pinned():
    response = answer("/api/v1/docs", host="testserver", headers={"X-Forwarded-Proto": "http"})
    assert (response.status_code, response.headers.get("Strict-Transport-Security")) == (200, None)


@pytest.mark.urls(test_refusals.__name__)
@pytest.mark.parametrize(
    ("path", "options", "status"),
    [
        ("/api/v1/docs", {}, 200),
        ("/static/img/logo.svg", {}, 200),
        ("/chat/", {}, 302),
        ("/chat/", {"host": "other.example"}, 400),
        ("/api/v1/me", {}, 401),
        ("/mcp", {"method": "POST"}, 401),
        ("/nowhere/", {}, 404),
        ("/chat/", {"method": "POST", "headers": {"Content-Length": str(2**40)}}, 413),
        ("/broken/", {}, 500),
    ],
)
def test_every_response_forbids_inline_and_foreign_scripts(transactional_db, path, options, status):
    response = answer(path, **{"host": "testserver", **options})
    policy = dict(each.split(" ", 1) for each in response.headers["Content-Security-Policy"].split("; "))
    assert (response.status_code, policy["script-src"], policy["frame-ancestors"]) == (status, "'self'", "'none'")


INLINE = re.compile(
    r"""<script(?![^>]*\s(src=|type="application/json"))|\s(on[a-z]{3,}|hx-on[\w:-]*|hx-vars|srcdoc)\s*=\s*["'{]"""
    r"""|["']\s*(javascript|js):|<(script|link)[^>]*\s(src|href)=["'](https?:)?//""",
    re.IGNORECASE,
)


@pytest.mark.parametrize(
    "markup",
    ["<script>a()</script>", '<a\nonclick="a()">', '<a hx-on:click="a()">', '<a href="javascript:a()">',
     "<a hx-vals='js:{}'>", '<script src="//cdn.example/a.js">'],
)  # fmt: skip
def test_the_search_for_scripts_finds_each_kind(markup):
    assert INLINE.search(markup)


def test_no_template_has_an_inline_or_foreign_script():
    files = [*(settings.ASSETS / "templates").rglob("*.*"), *(settings.ASSETS / "static").rglob("*.svg")]
    pages = {str(file): file.read_text() for file in files} | {"docs": answer("/api/v1/docs", host="testserver").text}
    assert len(pages) > 100
    assert {name: found[0] for name, text in pages.items() if (found := INLINE.search(text))} == {}
