import json
from email import message_from_bytes, policy

import pytest

from apps.tools.tool import BadArguments, ToolFailed
from tests.loopback import Reply

LIST, OBJECT = ["a", "b,c"], {"r": 1, "g": True}
SECRET = "s3cret/+key-0123456789"
QUERY_KEY = {"auth": {"type": "key", "where": "query", "name": "key"}, "secret": SECRET}


def at(where, **more):
    return {"v": {"where": where, **more}}


@pytest.mark.parametrize(
    ("value", "place", "expected"),
    [
        ("a&b=c#d 风+%2F", {}, "v=a%26b%3Dc%23d%20%E9%A3%8E%2B%252F"),
        (False, {}, "v=false"),
        (0, {}, "v=0"),
        (7.0, {}, "v=7"),
        (0.00001, {}, "v=0.00001"),
        (123456789012345678, {}, "v=123456789012345678"),
        ("", {}, "v="),
        (LIST, {}, "v=a&v=b%2Cc"),
        (LIST, {"explode": False}, "v=a,b%2Cc"),
        (LIST, {"style": "pipeDelimited"}, "v=a%7Cb%2Cc"),
        (LIST, {"style": "spaceDelimited"}, "v=a%20b%2Cc"),
        (LIST, {"style": "tabDelimited"}, "v=a%09b%2Cc"),
        (OBJECT, {}, "r=1&g=true"),
        (OBJECT, {"explode": False}, "v=r,1,g,true"),
        ({"a": {"b": [1]}}, {"style": "deepObject"}, "v%5Ba%5D%5Bb%5D%5B0%5D=1"),
        ([1, "x"], {"style": "json"}, "v=%5B1%2C%22x%22%5D"),
        (1, {"name": "page size"}, "page%20size=1"),
    ],
)
def test_a_query_value_follows_the_addresss_own_query(call, web, value, place, expected):
    call("/a?own=x%20y&flag", {"v": value}, places=at("query", **place))
    assert web.targets == [f"/a?own=x%20y&flag&{expected}"]


@pytest.mark.parametrize(
    ("value", "place", "expected"),
    [
        ("../admin", {}, "..%2Fadmin"),
        ("a?b#c;d\\e", {}, "a%3Fb%23c%3Bd%5Ce"),
        ("%2e%2e", {}, "%252e%252e"),
        ("{other}", {}, "%7Bother%7D"),
        ("a\r\nb", {}, "a%0D%0Ab"),
        (LIST, {}, "a,b%2Cc"),
        (OBJECT, {"explode": True}, "r=1,g=true"),
        ([1, 2], {"style": "label"}, ".1,2"),
        ([1, 2], {"style": "label", "explode": True}, ".1.2"),
        ([1, 2], {"style": "matrix"}, ";v=1,2"),
        ([1, 2], {"style": "matrix", "explode": True}, ";v=1;v=2"),
        (OBJECT, {"style": "matrix", "explode": True}, ";r=1;g=true"),
    ],
)
def test_a_path_value_stays_in_its_segment(call, web, value, place, expected):
    call("/a/{v}/{other}", {"v": value, "other": "z"}, places=at("path", **place))
    assert web.targets == [f"/a/{expected}/z"]


def test_placeholders_in_the_query_are_filled_or_left_out(call, web):
    call("/a?q=name:{q}&page={page}#top", {"q": "x&admin=1", "page": None})
    assert web.targets == ["/a?q=name:x%26admin%3D1"]


@pytest.mark.parametrize(
    ("path", "value", "where"),
    [
        *[("/a/{v}/b", each, "path") for each in ("", ".", "..", None, [], "\ud800")],
        ("/a/.{v}", ".", "path"),
        *[("/a", each, "header") for each in ("a\r\nX-Admin: 1", "a\n", "\0", "\u2028", "\ud800")],
        ("/a", float("nan"), "body"),
    ],
)
def test_what_cannot_be_sent_is_refused_first(call, web, path, value, where):
    with pytest.raises(BadArguments):
        call(path, {"v": value}, places=at(where))
    assert not web.asked


@pytest.mark.parametrize("where", ["query", "header", "cookie", "whole_body"])
def test_null_is_left_out(call, web, where):
    call("/a", {"v": None}, method="POST", places=at(where))
    assert (web.targets, web.asked[0].body) == (["/a"], b"")
    assert not {"v", "Cookie"} & set(web.asked[0].headers)


def test_headers_and_cookies(call, web):
    places = {"shop": {"where": "header", "name": "X-Shop"}, "ids": {"where": "header"}, **at("cookie")}
    values = {"shop": " 风扇店 ", "ids": [1, 2], "v": "a=; admin=1"}
    call("/a", values, places=places, headers={"X-Own": "店"}, auth={"type": "key", "name": "Cookie"}, secret="sid=1")
    headers = web.asked[0].headers
    assert [headers[each].encode("latin-1").decode() for each in ("X-Shop", "X-Own")] == ["风扇店", "店"]
    assert (headers["ids"], headers.get_all("Cookie")) == ("1,2", ["sid=1; v=a=%3B%20admin=1"])


@pytest.mark.parametrize(
    ("body", "places", "values", "content_type", "expected"),
    [
        ("json", {}, {"a": {"b": ["风"]}, "c": None}, "application/json", '{"a":{"b":["风"]},"c":null}'),
        ("json", at("body"), {}, "application/json", "{}"),
        ("json", {}, {}, None, ""),
        ("json", at("whole_body"), {"v": []}, "application/json", "[]"),
        ("json", at("whole_body"), {"v": {}}, "application/json", "{}"),
        ("json", at("whole_body"), {"v": False}, "application/json", "false"),
        ("json", at("whole_body"), {"v": {"v": 1}, "w": 2}, "application/json", '{"v":1,"w":2}'),
        (
            "form",
            {},
            {"a": "x&y=1", "b": [1, 2], "c": None},
            "application/x-www-form-urlencoded",
            "a=x%26y%3D1&b=1&b=2",
        ),
        ("form", {}, {"a": {"b": 1}}, "application/x-www-form-urlencoded", "a=%7B%22b%22%3A1%7D"),
        ("form", at("whole_body"), {"v": OBJECT}, "application/x-www-form-urlencoded", "r=1&g=true"),
        ("text", at("whole_body"), {"v": "风\n扇"}, "text/plain; charset=utf-8", "风\n扇"),
        ("text", {}, {"a": "x"}, "text/plain; charset=utf-8", "x"),
    ],
)
def test_bodies(call, web, body, places, values, content_type, expected):
    call("/a", values, method="POST", body=body, places=places)
    assert (web.asked[0].headers["Content-Type"], web.asked[0].body.decode()) == (content_type, expected)


@pytest.mark.parametrize(
    ("body", "places", "values"),
    [("json", at("whole_body"), {"v": [], "w": 1}), ("form", at("whole_body"), {"v": 1}), ("text", {}, OBJECT)],
)
def test_values_that_make_no_body_are_refused(call, body, places, values):
    with pytest.raises(BadArguments):
        call("/a", values, method="POST", body=body, places=places)


def test_multipart(call, web):
    parameters = {"properties": {"file": {"type": "string", "format": "binary"}}}
    values = {"file": "风\r\n--x", "tags": [1, 2], 'a"\r\nb': True}
    headers = {"Content-Type": "multipart/form-data"}
    call("/a", values, method="POST", body="multipart", parameters=parameters, headers=headers)
    head = f"Content-Type: {web.asked[0].headers['Content-Type']}\r\n\r\n".encode()
    parts = message_from_bytes(head + web.asked[0].body, policy=policy.HTTP).iter_parts()
    assert [(*each["Content-Disposition"].params.values(), each.get_payload(decode=True)) for each in parts] == [
        ("file", "file", "风\r\n--x".encode()),
        ("tags", b"1"),
        ("tags", b"2"),
        ("a%22%0D%0Ab", b"true"),
    ]


@pytest.mark.parametrize(
    ("path", "values", "given"),
    [
        ("/a", {"key": "mine"}, QUERY_KEY),
        ("/a", {"KEY[]": "mine"}, QUERY_KEY),
        ("/a", {"key": "mine"}, {**QUERY_KEY, "method": "POST", "body": "form"}),
        ("/a", {"filter": {"key": "mine"}}, QUERY_KEY),
        ("/a?shop=1", {"shop": 2}, {}),
        ("/a?shop=1", {"v": 2}, {"places": at("query", name="shop")}),
        ("/a?shop=1&{v}=2", {"v": "shop"}, {}),
        ("/a", {"filter": {"Shop.id": 2}}, {"constants": {"shop_id": 1}}),
        ("/a", {"shop": 2}, {"constants": {"filter": {"shop": 1}}}),
        ("/a", {"shop": 2}, {"constants": {"v": 1}, "places": at("body", name="shop"), "method": "POST"}),
        ("/a", {"v": {"shop": 2}}, {"constants": {"shop": 1}, "places": at("whole_body"), "method": "POST"}),
        ("/a", {"v": {"SHOP": 2}}, {"constants": {"shop": 1}, "places": at("whole_body"), "method": "POST"}),
        ("/a", {"v": 2}, {"headers": {"X-Shop": "1"}, "places": at("header", name="x_shop")}),
        ("/a", {"v": 2}, {"auth": {"type": "bearer"}, "secret": SECRET, "places": at("header", name="authorization")}),
        (
            "/a",
            {"v": {"sid": 2}},
            {"auth": {"type": "key", "name": "Cookie"}, "secret": "sid=1", "places": at("cookie")},
        ),
        ("/a", {"v": 1, "size": 10**6}, {"places": at("query", name="size")}),
    ],
)
def test_an_argument_takes_nothing_elses_place(call, web, path, values, given):
    with pytest.raises(BadArguments):
        call(path, values, **given)
    assert not web.asked


def test_names_that_only_look_alike_are_sent(call, web):
    places = at("body", name="id")
    call("/a?id=1&f[a]=1", {"v": 2, "f[b]": 3}, method="POST", places=places, **QUERY_KEY)
    assert web.asked[0].query == {"id": "1", "f[a]": "1", "key": SECRET}
    assert json.loads(web.asked[0].body) == {"id": 2, "f[b]": 3}


@pytest.mark.parametrize("status", [301, 302, 307, 308])
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_write_follows_no_redirect(call, web, status, method):
    web.routes["/a"] = Reply(status=status, headers={"Location": "/b"})
    with pytest.raises(ToolFailed, match=f"{status}, a redirect"):
        call("/a", method=method, writes=True)
    assert web.targets == ["/a"]


def test_see_other_ends_a_write_and_is_followed_by_a_read(call, web):
    web.routes["/a"] = Reply(status=303, headers={"Location": "/b"})
    assert (call("/a", method="POST"), call("/a")) == (None, {"ok": True})
    assert web.targets == ["/a", "/a", "/b"]


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        ('\ufeff{"a": NaN, "b": "x\\u0000"}', "text/html", {"a": None, "b": "x"}),
        ('{"a": "风扇"}'.encode("gbk"), "application/json", {"a": "风扇"}),
        ('{"a": 1}'.encode("utf-16-le"), "application/json; charset=utf-16le", {"a": 1}),
        ("[1]", "image/png", [1]),
        ("café".encode("latin-1"), "text/plain; charset=latin-1", "café"),
        ("a\0b", "text/plain; charset=nonsense", "ab"),
        ("{broken", "application/json", "{broken"),
        ("NaN", "text/plain", "NaN"),
        (" \n", "application/json", None),
        ("", "application/pdf", None),
    ],
)
def test_answers(call, web, body, content_type, expected):
    web.otherwise = Reply(body, headers={"Content-Type": content_type})
    assert call("/a") == expected


@pytest.mark.parametrize(("body", "kind"), [(b"%PDF-1.4", "application/pdf"), (b"PK\3\4\0\0", "application/x-what")])
def test_a_file_is_no_answer(call, web, body, kind):
    web.otherwise = Reply(body, headers={"Content-Type": kind})
    with pytest.raises(ToolFailed, match=f"a file .{kind}"):
        call("/a")


def test_the_size_is_capped(call, web):
    web.otherwise = Reply("x" * 1025)
    with pytest.raises(ToolFailed, match="larger than"):
        call("/a", limits={"kilobytes": 1})


@pytest.mark.parametrize(("status", "transient"), [(304, False), (404, False), (408, True), (429, True), (503, True)])
def test_a_failure_gives_its_status(call, web, status, transient):
    web.otherwise = Reply(status=status)
    with pytest.raises(ToolFailed, match=str(status)) as failed:
        call("/a")
    assert failed.value.transient is transient


def test_a_quoted_failure_does_not_end_in_half_a_secret(call, web):
    web.otherwise = Reply("x" * 290 + SECRET + "y" * 1000, 401)
    with pytest.raises(ToolFailed, match=r"401: x+\*\*\*y{7}$"):
        call("/a", **QUERY_KEY)
