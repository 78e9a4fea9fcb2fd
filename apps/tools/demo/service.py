"""A simulated ad platform for the demo's HTTP tools.

Its host can never exist (RFC 2606), and requests to it are answered in this process. So the examples work with no
network, and with no private address opened to tools.
"""

import re
from zlib import crc32

import httpx

from apps.tools.demo.delivery import STAGES, fate_of

ORIGIN = "http://ad-platform.invalid"
REVIEW = re.compile(r"/creatives/(\d+)/review")
TRACE = re.compile(rf"/items/(\d+)/({'|'.join(STAGES)})")
VERDICTS = {
    "zh-hans": [
        ("审核通过", None),
        ("审核中", None),
        ("被拒绝", "标题含有极限词“最”"),
        ("被拒绝", "图片上的价格与落地页不一致"),
    ],
    "en": [
        ("Approved", None),
        ("In review", None),
        ("Rejected", "The title claims to be “the best”"),
        ("Rejected", "The price in the picture is not that of the landing page"),
    ],
}


class Platform(httpx.BaseTransport):
    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if not request.headers.get("X-API-Key"):
            return httpx.Response(401, json={"code": 401, "message": "Send any key in X-API-Key."})
        if request.method == "GET" and (found := REVIEW.fullmatch(request.url.path)):
            return review_of(found[1], request.url.params.get("language", ""))
        if request.method == "GET" and (found := TRACE.fullmatch(request.url.path)):
            return stage_of(found[1], found[2])
        message = f"There are only GET /creatives/{{id}}/review and GET /items/{{id}}/{'|'.join(STAGES)}."
        return httpx.Response(404, json={"code": 404, "message": message})


def review_of(creative: str, language: str) -> httpx.Response:
    verdicts = VERDICTS.get(language, VERDICTS["en"])
    state, reason = verdicts[crc32(creative.encode()) % len(verdicts)]
    review = {"state": state, "reasons": [{"text": reason}] if reason else []}
    return httpx.Response(200, json={"code": 0, "data": {"creative": creative, "review": review}})


def stage_of(item: str, stage: str) -> httpx.Response:
    if found := STAGES[stage](fate_of(item)):
        return httpx.Response(200, json={"code": 0, "data": found})
    return httpx.Response(200, json={"code": 1, "message": f"The item dropped out before the {stage} stage."})


MOUNTS = {ORIGIN: Platform()}
