import asyncio

import httpx
import pytest

from apps.project.body_limit import FORM_OVERHEAD, MEGABYTE, BodyLimit

LIMIT = MEGABYTE + FORM_OVERHEAD


async def measure(scope, receive, send):
    """Answers with the size of the body. Like Django, it says nothing to a client that has left."""
    size, message = 0, {"more_body": True}
    while message.get("more_body"):
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        size += len(message["body"])
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"%d" % size})


def post(size, *, chunked, language="en"):
    async def blocks():
        yield bytes(size // 2)
        yield bytes(size - size // 2)

    async def request():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(BodyLimit(measure, MEGABYTE))) as client:
            content = blocks() if chunked else bytes(size)
            return await client.post("http://localhost/", content=content, headers={"Accept-Language": language})

    return asyncio.run(request())


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_at_the_limit_arrives_whole(chunked):
    assert post(LIMIT, chunked=chunked).json() == LIMIT


@pytest.mark.parametrize("chunked", [False, True])
def test_one_byte_more_is_refused(chunked):
    response = post(LIMIT + 1, chunked=chunked)
    assert (response.status_code, response.json()) == (413, {"detail": "The upload is larger than 1 MB."})


def test_the_refusal_is_in_the_browsers_language():
    assert post(LIMIT + 1, chunked=False, language="zh-CN").json() == {"detail": "上传内容超过了 1 MB。"}
