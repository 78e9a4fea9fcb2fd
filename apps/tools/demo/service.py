"""A simulated ad platform for the demo's HTTP tool.

Its host can never exist (RFC 2606), and requests to it are answered in this process. So the example works with no
network, and with no private address opened to tools.
"""

import re
from zlib import crc32

import httpx

ORIGIN = "http://ad-platform.invalid"
REVIEW = re.compile(r"/creatives/(\d+)/review")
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
        if request.method != "GET" or not (found := REVIEW.fullmatch(request.url.path)):
            return httpx.Response(404, json={"code": 404, "message": "There is only GET /creatives/{id}/review."})
        verdicts = VERDICTS.get(request.url.params.get("language", ""), VERDICTS["en"])
        state, reason = verdicts[crc32(found[1].encode()) % len(verdicts)]
        review = {"state": state, "reasons": [{"text": reason}] if reason else []}
        return httpx.Response(200, json={"code": 0, "data": {"creative": found[1], "review": review}})


MOUNTS = {ORIGIN: Platform()}
