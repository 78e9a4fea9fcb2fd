import base64
import hashlib
import hmac
import json

import pytest

from apps.accounts.models import Notice
from apps.ads.models import AdAccount
from apps.outbox import webhooks
from apps.outbox.message import Line, Message
from apps.outbox.models import Channel, Delivery
from apps.outbox.sending import attempt
from tests.advisor.briefings.conftest import YESTERDAY, report
from tests.loopback import Reply

NAME = "<@all> [win](http://evil.example) <at user_id=all> **x**"
TAKEN = Reply({"errcode": 0, "code": 0})


@pytest.fixture
def robot(serve):
    server = serve()
    server.otherwise = TAKEN
    return server


def add(shop, robot, kind, **more):
    given = {"kind": kind, "address": f"{robot.url}/send?access_token=token-of-robot", **more}
    return shop.client.post("/channels", given).json()["id"]


def brief(shop, clock, *channels):
    shop.upload(report(YESTERDAY, name=NAME)).subscribe(kind="morning", at="07:30", channel_ids=channels)
    clock.tick(hours=1)


def sign(key, text):
    return base64.b64encode(hmac.new(key.encode(), text.encode(), hashlib.sha256).digest()).decode()


def test_each_channel_gets_it_signed_with_names_as_text(shop, clock, robot, smtp):
    hooks = [add(shop, robot, "dingtalk", secret="SECd"), add(shop, robot, "feishu", secret="f")]
    mailbox = shop.client.post("/channels", {"kind": "email", "address": "me@example.com"}).json()["id"]
    AdAccount.objects.update(name="Camp\nBcc: thief@example.com")
    brief(shop, clock, *hooks, add(shop, robot, "wecom"), mailbox)
    sent = [(each.query, json.loads(each.body)) for each in robot.asked]
    ((query, dingtalk),) = [each for each in sent if "sign" in each[0]]
    (feishu,) = [body for _query, body in sent if "msg_type" in body]
    stamp = int(clock.now.timestamp())
    assert query == {
        "access_token": "token-of-robot",
        "timestamp": f"{stamp}000",
        "sign": sign("SECd", f"{stamp}000\nSECd"),
    }
    assert (feishu["timestamp"], feishu["sign"]) == (str(stamp), sign(f"{stamp}\nf", ""))
    assert "$150.00" in dingtalk["markdown"]["text"]
    assert len(sent) == 3
    for text in (each.body.decode() for each in robot.asked):
        assert "win" in text
        assert not any(mark in text for mark in ("@", "<", "](", "://", "evil.example", "**x"))
    (mail,) = smtp.mails
    assert (mail["To"], mail["Bcc"]) == ("me@example.com", None)
    assert "&lt;@all&gt;" in mail.get_body(["html"]).get_content()
    assert "token-of-robot" not in str(list(Channel.objects.values()))


@pytest.mark.parametrize("kind", webhooks.ROBOTS)
def test_a_long_message_is_cut_to_the_robots_limit(kind):
    robot = webhooks.ROBOTS[kind]
    body = webhooks.encoded(webhooks.fitted(robot, Message(title="早报", lines=[Line(text="计划" * 50)] * 200)))
    assert robot.max_bytes - 500 < len(body) <= robot.max_bytes
    assert b"The rest is in the app" in body


def test_a_busy_robot_is_tried_again_and_never_after_a_success(shop, clock, robot):
    robot.otherwise = Reply({"errcode": 45009, "errmsg": "too often"})
    brief(shop, clock, add(shop, robot, "wecom"))
    robot.otherwise = TAKEN
    clock.tick(minutes=2)
    attempt(Delivery.objects.get())
    clock.tick(minutes=30)
    assert (len(robot.asked), Delivery.objects.get().state) == (2, "sent")


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply({"errcode": 310000, "errmsg": "sign not match token-of-robot"}), "sign not match *** (310000)"),
        (Reply("<html>"), "not as this kind of robot does"),
        (lambda _asked: iter([b""]), "may have arrived"),
    ],
)
def test_a_refusal_or_a_doubt_is_shown_and_not_retried(shop, clock, robot, reply, reason):
    robot.otherwise = reply
    brief(shop, clock, add(shop, robot, "dingtalk"))
    clock.tick(minutes=30)
    assert len(robot.asked) == 1
    assert reason in Notice.objects.get(url="/channels/").text


def test_a_retry_checks_access_again(shop, clock, robot):
    robot.otherwise = Reply(status=503)
    brief(shop, clock, add(shop, robot, "feishu"))
    shop.account.members.clear()
    clock.tick(minutes=2)
    assert (len(robot.asked), Delivery.objects.get().state) == (1, "failed")


def test_a_server_that_is_not_allowed_is_refused(shop, serve):
    answer = shop.client.post("/channels", {"kind": "wecom", "address": serve(allowed=False).url})
    assert "private address" in answer.json()["detail"]


def test_a_test_says_how_it_went(shop, smtp):
    path = (
        f"/channels/{shop.client.post('/channels', {'kind': 'email', 'address': 'me@example.com'}).json()['id']}/test"
    )
    assert shop.client.post(path).json()["state"] == "sent"
    smtp.answers[b"RCPT"] = b"550 no such mailbox"
    assert "550 no such mailbox" in shop.client.post(path).json()["error"]
