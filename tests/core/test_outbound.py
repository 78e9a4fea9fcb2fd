import gzip
import logging
import socket
import time
import traceback

import pytest

from apps.core import outbound
from apps.core.errors import Problem, TooLarge
from tests.loopback import Reply

SECRET = "hunter2"


def get(url, **options):
    with outbound.client(**options) as client:
        return client.get(url)


def redirect(to, status=302):
    return Reply(status=status, headers={"Location": to})


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1", "[::ffff:127.0.0.1]"])
def test_a_private_server_is_refused_however_it_is_spelt(serve, host):
    server = serve(allowed=False)
    with pytest.raises(outbound.Refused, match="ADSTEWARD_ALLOW_HOSTS"):
        get(f"http://{host}:{server.server_port}/")
    assert not server.asked


def test_our_own_server_is_refused_although_it_is_allowed(serve, settings):
    server = serve()
    assert get(server.url).status_code == 404
    settings.OWN_SERVERS = [("localhost", server.server_port)]
    with pytest.raises(outbound.Refused, match="AdSteward's own"):
        get(server.url)
    assert len(server.asked) == 1


def test_a_path_or_a_list_is_not_a_host(tmp_path):
    for host in (str(tmp_path), "@abstract", "a,b", "a b", "socket://a", ""):
        with pytest.raises(outbound.Refused, match="not a host name"):
            outbound.checked_address(host, 1)


def test_a_name_is_resolved_once_and_still_sent_as_the_host(serve, monkeypatch):
    server, real, answers = serve(), socket.getaddrinfo, ["127.0.0.1"]
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *a, **k: real(answers.pop() if host == "wiki.test" else host, *a, **k)
    )
    get(f"http://wiki.test:{server.server_port}/")
    assert server.asked[0].headers["Host"] == f"wiki.test:{server.server_port}"


def test_a_proxy_in_the_environment_is_not_used(serve, monkeypatch):
    server, proxy = serve(), serve()
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    get(server.url)
    assert (len(server.asked), proxy.asked) == (1, [])


def test_a_redirect_is_checked_too(serve, tmp_path):
    server, private = serve(), serve(allowed=False)
    server.routes = {"/private": redirect(private.url), "/file": redirect(tmp_path.as_uri())}
    with pytest.raises(outbound.Refused, match="private address"):
        get(server.url + "/private")
    with pytest.raises(outbound.Refused, match="must begin with http"):
        get(server.url + "/file")
    assert not private.asked


def test_credentials_stay_with_their_origin_and_do_not_come_back(serve):
    first, second = serve(), serve()
    first.routes = {"/": redirect("/on"), "/on": redirect(second.url), "/back": Reply("done")}
    second.routes = {"/": redirect(first.url + "/back")}
    headers = {"Authorization": SECRET, "X-Auth-Token": SECRET}
    assert get(first.url, headers=headers, cookies={"session": SECRET}).text == "done"
    assert [str(each.headers).count(SECRET) for each in (*first.asked, *second.asked)] == [3, 3, 0, 0]


def test_a_body_is_not_sent_on_to_another_origin(serve):
    first, second = serve(), serve()
    first.routes = {"/": redirect(second.url, 307)}
    with outbound.client() as client, pytest.raises(outbound.Refused, match="not sent its data"):
        client.post(first.url, json={"secret": SECRET})
    assert not second.asked


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_server_that_drips_runs_out_of_time(serve, start):
    def drip(asked):
        yield start
        for _ in range(200):
            time.sleep(0.02)
            yield b"."

    server = serve()
    server.routes["/"] = drip
    with pytest.raises(outbound.Unreachable, match=r"within 0\.2 seconds"):
        get(server.url, timeout=0.2)


def test_redirects_share_the_time(serve):
    server = serve()
    server.routes["/"] = lambda asked: time.sleep(0.1) or redirect("/")
    with pytest.raises(outbound.Unreachable, match="did not finish"):
        get(server.url, timeout=0.3)


@pytest.mark.parametrize("packed", [False, True])
def test_the_limit_is_on_the_unpacked_size(serve, packed):
    server, text = serve(), b"0" * 300_000
    twice = gzip.compress(text[:7]) + gzip.compress(text[7:])
    server.routes["/"] = Reply(twice, headers={"Content-Encoding": "gzip"}) if packed else Reply(text)
    assert get(server.url, max_bytes=len(text)).content == text
    with pytest.raises(TooLarge):
        get(server.url, max_bytes=len(text) - 1)


@pytest.mark.parametrize(
    ("reply", "token", "message"),
    [
        (redirect(f"/?key={SECRET}"), SECRET, "too many times"),
        (redirect(f"http://127.0.0.1:{SECRET}/"), SECRET, "not valid"),
        (Reply("half", headers={"Content-Length": 99}), SECRET, "broke off"),
        (lambda asked: [f"{SECRET}\r\n\r\n".encode()], SECRET, "does not speak HTTP"),
        (Reply(gzip.compress(b"text")[:-6], headers={"Content-Encoding": "gzip"}), SECRET, "cannot be unpacked"),
        (Reply("text", headers={"Content-Encoding": "zstd"}), SECRET, "cannot be unpacked"),
        (Reply(), SECRET + "\r\nX: y", "does not allow"),
        (Reply(), SECRET + "密", "does not allow"),
    ],
)
def test_a_failure_is_a_problem_that_tells_no_secret(serve, caplog, reply, token, message):
    server = serve()
    server.routes["/"] = reply
    caplog.set_level(logging.DEBUG)
    with pytest.raises(Problem, match=message) as failure:
        get(f"{server.url}/?key={SECRET}", headers={"X-Token": token})
    assert SECRET not in "".join(traceback.format_exception(failure.value)) + caplog.text


def test_a_closed_port_is_unreachable(allow):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        allow(port := held.getsockname()[1])
        with pytest.raises(outbound.Unreachable, match=f"Could not connect to 127.0.0.1:{port}"):
            get(f"http://127.0.0.1:{port}/")


def test_a_certificate_must_be_trusted_and_for_the_name(serve, certificate, monkeypatch):
    port = serve(certificate=certificate).server_port
    with pytest.raises(outbound.Refused, match="certificate"):
        get(f"https://localhost:{port}/")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert get(f"https://localhost:{port}/").status_code == 404
    with pytest.raises(outbound.Refused, match="certificate"):
        get(f"https://127.0.0.1:{port}/")
