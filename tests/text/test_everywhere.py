"""Markup goes in once, as users would put it in. Then every page, file and message that shows it is read."""

import csv
import io
from collections import Counter, defaultdict, deque
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import Resolver404, resolve
from markdown_it import MarkdownIt

from apps.cards.blocks import Card
from apps.protocols.prose import as_text
from apps.tickets.tasks import keep_time
from apps.tools.models import Registration
from tests.advisor.briefings.conftest import YESTERDAY, Shop, clock, smtp, work  # noqa: F401
from tests.loopback import Reply
from tests.text.reading import LONG, SHORT, Page, kinds_in, marked, read, robot_faults

PLAN, RESULT, LABEL = marked("Plan"), marked("Result"), marked("Label")
# A document is Markdown, so a link to the web is one there, and no other is.
DOCUMENT = marked("Document").replace("http://zq.invalid", "javascript:zq")
QUESTIONS = [
    "top 5 campaigns by spend last week",
    "daily spend by campaign last week",
    "why did revenue drop yesterday",
    "how can I improve my ROI",
    "which campaigns have problems",
    "How long does a refund take?",
    "where is my parcel",
    marked("Question"),
]
# How many addresses of one view, with the same parameters, a role opens. Of any other it opens one.
OPENED = {"traces:detail": 8, "cases:detail": 8, "chat:conversation": 8, "chat:block": 3, "tickets:detail": 5}
ANSWERS = "Plan Document Title Result Question"
MUST_ARRIVE = {
    **dict.fromkeys(["chat:conversation", "traces:detail", "cases:detail", "cases:export file"], ANSWERS),
    "chat:block file": "Plan Result",
    "ads:plans": "Plan Account",
    "ads:import": "File",
    "inspection:finding": "Plan",
    "briefings:briefing": "Plan Channel",
    "memory:list": "Memory",
    "knowledge:read": "Document Title Source",
    "glossary:term": "Term",
    "tools:tool": "Tool",
    "tools:export file": "Tool",
    "stories:export file": "Story",
    "labels:case": "Label",
    "tickets:detail": "Label Plan Ticket Comment",
    "datasets:item": "Label Dataset",
    "datasets:export file": "Label Question",
    "runs:result": "Label Plan",
    "runs:download file": "Label Plan Result Task",
    "accounts:audit": "Member Account Ticket",
    "mail": "Plan Account Ticket",
    "robot": "Plan Account Ticket",
    "completion": "Plan Document Result",
}


def done(response):
    assert response.status_code < 300, response.content.decode()
    return response.json() if response.content else None


def report():
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["Day", "Campaign", "Currency code", "Cost", "Impr.", "Clicks", "Conversions", "Conv. value"])
    for back in range(35):
        day = YESTERDAY - timedelta(back)
        rows.writerow([day, PLAN, "USD", 1000, 50_000, 2000, *((200, 4000) if back else (10, 200))])
        rows.writerow([day, "Stoves", "USD", 500, 25_000, 1000, 100, 2000])
    return SimpleUploadedFile(marked("File", SHORT) + ".csv", text.getvalue().encode())


def add_channels(client, robot):
    given = [{"kind": kind, "address": robot.url} for kind in ("dingtalk", "feishu", "wecom")]
    given.append({"kind": "email", "address": "me@example.com"})
    return [done(client.post("/channels", {**each, "name": marked("Channel", SHORT)}))["id"] for each in given]


def teach(staff, service):
    source = done(staff.post("/knowledge/sources", {"name": marked("Source", SHORT)}))
    text = f"# {DOCUMENT}\n\n## How long does a refund take?\n\nA refund takes 3 days {DOCUMENT}\n\n|a|\n|-|\n|{SHORT}|"
    document = {"key": SHORT, "title": marked("Title"), "text": text, "tags": ["<zq-tag>"]}
    done(staff.post(f"/knowledge/sources/{source['id']}/documents", {"documents": [document]}))
    done(staff.post("/knowledge/terms", {"name": marked("Term", SHORT), "definition": marked("Term")}))
    service.otherwise = Reply({"state": RESULT, SHORT: 1, "stops": [{"place": RESULT, "days": n} for n in (1, 2)]})
    tool = {"name": "parcel", "kind": "http", "label": marked("Tool", SHORT), "description": marked("Tool")}
    tool |= {"http": {"url": service.url}, "tags": ["controller_agent"], "publish": True}
    done(staff.post("/tools", {**tool, "samples": {"positive": ["where is my parcel", "track my parcel " + SHORT]}}))
    story = {"triggers": ["tell me the story <zq-tag>"], "reply": [{"type": "text", "text": "<zq-tag>Story"}]}
    done(staff.post("/stories", {"name": "story", "definition": story, "note": marked("Note"), "publish": True}))


def judge(staff, labeller, answers):
    """From ratings to labels, tickets, a dataset and its report."""
    cases = [done(staff.post("/evaluation/cases", {"trace_id": each["trace_id"]}))["id"] for each in answers]
    said = {"verdict": "bad", "reference": LABEL, "must_contain": [LABEL], "note": LABEL}
    for case in (cases[0], cases[-2], cases[-1]):
        done(labeller.post(f"/evaluation/cases/{case}/labels", said))
    ticket = {"title": marked("Ticket"), "description": marked("Ticket"), "priority": 4, "case_ids": cases[1:2]}
    done(staff.post(f"/tickets/{done(staff.post('/tickets', ticket))['id']}/comments", {"text": marked("Comment")}))
    done(staff.post("/tickets", {"title": marked("Request"), "kind": "request"}))
    dataset = done(staff.post("/evaluation/datasets", {"name": marked("Dataset", SHORT), "description": LONG}))["id"]
    done(staff.post(f"/evaluation/datasets/{dataset}/cases", {"case_ids": [cases[0], cases[-2], cases[-1]]}))
    done(staff.post("/evaluation/tasks", {"name": marked("Task", SHORT), "dataset_id": dataset, "start": True}))
    work()


@pytest.fixture
def world(api, operator, annotator, advertiser, clock, smtp, serve):  # noqa: F811
    robot, staff, shop = serve(), api(operator), Shop(api(advertiser))
    robot.otherwise = Reply({"errcode": 0, "code": 0})
    for member in (operator, annotator, advertiser):
        done(staff.patch(f"/members/{member.id}", {"name": marked("Member", SHORT)}))
    done(shop.client.patch(f"/ads/accounts/{shop.id}", {"name": marked("Account", SHORT)}))
    done(shop.client.upload(f"/ads/accounts/{shop.id}/imports", report()))
    done(shop.client.post("/memories", {"text": marked("Memory")}))
    teach(staff, serve())
    work()
    done(shop.client.post(f"/ads/accounts/{shop.id}/inspection"))
    done(shop.subscribe(kind="morning", at="07:30", channel_ids=add_channels(shop.client, robot)))
    done(staff.put("/tickets/subscription", {"daily": True, "channel_ids": add_channels(staff, robot)}))
    done(staff.patch("/tickets/settings", {"time_zone": "UTC", "digest_at": "09:00"}))
    answers = [shop.ask(each) for each in QUESTIONS]
    judge(staff, api(annotator), [each["additionalOutput"] for each in answers])
    clock.tick(hours=1)
    # Rows are stamped by the real clock.
    clock.now = datetime.now(UTC).replace(hour=10) + timedelta(days=2)
    keep_time()
    clock.now = datetime.now(UTC)
    work()
    return answers, robot


def crawl(client, *first):
    """Follow the links from the front page, and give each page's view, address, text and faults."""
    waiting, seen, opened = deque((url, "") for url in (*first, "/")), {*first, "/"}, Counter()
    while waiting:
        url, parent = waiting.popleft()
        parts = urlsplit(url)
        try:
            view = resolve(parts.path).view_name
        except Resolver404:
            yield "", url, "", [f"no such address, linked from {parent}"]
            continue
        query = parse_qs(parts.query)
        kind = view, frozenset(query), *query.get("download", ()), *query.get("format", ())
        opened[kind] += 1
        if opened[kind] > OPENED.get(view, 1) or query.keys() & {"sort"} or parts.path.startswith("/api/"):
            continue
        response = client.get(url)
        if response.status_code in (301, 302):
            text, links, faults = "", [response["Location"]], []
        elif response.status_code >= 400:
            text, links, faults = "", [], [f"{response.status_code}, linked from {parent}"]
        else:
            text, links, faults = read(response)
        yield view if "html" in response["Content-Type"] else f"{view} file", url, text, faults
        for link in (urljoin(url, each).partition("#")[0] for each in links):
            if link.startswith("/") and not link.startswith(("//", "/static/")) and link not in seen:
                seen.add(link)
                waiting.append((link, url))


def test_markup_arrives_everywhere_and_only_as_text(world, operator, annotator, advertiser, browser, smtp):  # noqa: F811
    answers, robot = world
    arrived, faults = defaultdict(set), []
    tool = Registration.objects.get(name="parcel").get_absolute_url()
    for member, *first in ([advertiser], [annotator], [operator, tool]):
        client = browser(member)
        client.raise_request_exception = False
        for view, url, text, found in crawl(client, *first):
            arrived[view] |= kinds_in(text)
            faults += [f"{member.role} {url}: {each}" for each in set(found)]

    for mail in smtp.mails:
        page = Page(mail.get_body(["html"]).get_content())
        arrived["mail"] |= kinds_in(page.text)
        faults += [f"mail {mail['Subject']}: {each}" for each in page.faults]
    for asked in robot.asked:
        arrived["robot"] |= kinds_in(asked.body.decode().replace("＜", "<").replace("＞", ">"))
        faults += [f"robot: {each}" for each in robot_faults(asked.body)]
    # Other programs draw these answers as Markdown.
    for answer in answers:
        page = Page(MarkdownIt().enable("table").render(as_text(Card(**answer["additionalOutput"]["card"]))))
        arrived["completion"] |= kinds_in(page.text)
        faults += [f"completion: {each}" for each in page.faults]

    assert faults == []
    missing = {view: set(kinds.split()) - arrived[view] for view, kinds in MUST_ARRIVE.items()}
    assert [(view, kinds) for view, kinds in missing.items() if kinds] == []


@pytest.mark.parametrize(
    "html",
    [f"<p>{LONG}</p>", f'<p title="{SHORT}">', "zq77", "&amp;lt;zq-tag&amp;gt;", '<a href="javascript:zq">'],
)
def test_the_reader_would_notice(html):
    assert Page(html).faults
