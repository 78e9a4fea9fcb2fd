import csv
import io
import json

import pytest
from django.urls import reverse
from django.utils import translation

from apps.ads.actions import create_account
from apps.evaluation.datasets import actions
from apps.evaluation.datasets.columns import LABELS, WORDS, chosen, field_of
from apps.evaluation.datasets.models import Dataset
from apps.evaluation.labels.models import Label
from apps.traces.models import Route, Status
from tests.ads.helpers import upload
from tests.evaluation.cases.making import make_case

pytestmark = pytest.mark.usefixtures("scoped")

RICH = [
    {
        "input": "=1+1",
        "must_contain": ["-15%", "a;b"],
        "must_not_contain": ["[x]"],
        "note": "@all",
        "status": "waiting",
    },
    {
        "input": '那"上周"呢,\n再看',
        "earlier": ["昨天花费", "两\n行"],
        "tools": [{"name": "find", "arguments": {"id": "007", "a": 1}}, {"name": "track"}],
        "route": "story",
        "reference": "第一行\n第二行",
        "output_schema": {"type": "object"},
        "max_latency_ms": 1500,
        "code": "def check(answer):\n    return True",
        "asker": "advertiser",
        "account": "Shop",
        "today": "2026-03-16",
    },
    {"input": {"text": "查", "action": {"tool": "find"}}, "must_contain": ["0012", "1.50"]},
    {"input": "'=x"},
]


class Handle:
    def __init__(self, client, name, cases):
        self.client = client
        response = client.post("/evaluation/datasets", {"name": name, "cases": cases})
        assert response.status_code == 200, response.content
        self.id = response.json()["id"]
        self.url = f"/evaluation/datasets/{self.id}"

    def entries(self, keys=False, **query):
        found = [each["entry"] for each in self.client.get(f"{self.url}/items", query).json()["items"]]
        return found if keys else [{name: each[name] for name in each if name != "key"} for each in found]

    def load(self, content, name="set.csv", **fields):
        return self.client.upload(f"{self.url}/imports", upload(content, name), **fields).json()

    def export(self, kind, **options):
        return self.client.get(f"{self.url}/export", {"format": kind}, **options).content


@pytest.fixture
def new(api, operator):
    client = api(operator)
    return lambda name="finance", cases=(): Handle(client, name, list(cases))


def test_each_change_is_a_version_and_old_ones_stay(new):
    dataset = new(cases=[{"input": "a", "must_contain": ["1"]}, {"input": "b"}])
    client, (first, second) = dataset.client, dataset.entries(keys=True)
    edit = {"cases": [first | {"must_contain": ["2"]}, {"input": "c"}], "remove": [second["key"]]}
    for _twice in range(2):
        made = client.post(f"{dataset.url}/items", edit).json()
        assert [made[name] for name in ("number", "added", "changed", "removed", "count")] == [2, 1, 1, 1, 2]
    changes = client.get(f"{dataset.url}/versions/2/changes").json()["items"]
    assert [(each["question"], each["kind"]) for each in changes] == [
        ("a", "changed"),
        ("b", "removed"),
        ("c", "added"),
    ]
    assert [(each["before"], each["after"]) for each in changes[0]["differences"]] == [("1", "2")]
    assert client.post(f"{dataset.url}/versions/1/restore").json()["number"] == 3
    assert dataset.entries(keys=True) == dataset.entries(keys=True, version=1) == [first, second]
    assert [each["input"] for each in dataset.entries(version=2)] == ["a", "c"]


@pytest.mark.parametrize(("kind", "language"), [("csv", "zh-hans"), ("xlsx", "en"), ("jsonl", "en")])
def test_an_export_reads_back_the_same(new, advertiser, kind, language):
    create_account(advertiser, "Shop")
    dataset, copy = new(cases=RICH), new("copy")
    file = dataset.export(kind, headers={"Accept-Language": language})
    assert copy.load(file, f"a.{kind}")["ignored"] == []
    assert copy.entries() == dataset.entries() == RICH
    assert dataset.load(file, f"a.{kind}")["is_new"] is False
    if kind == "csv":
        cells = [cell for row in csv.reader(io.StringIO(file.decode("utf-8-sig"))) for cell in row]
        assert not [each for each in cells if each.startswith(("=", "-", "@", "+"))]


def test_the_words_of_the_chinese_console_are_read():
    with translation.override("zh-hans"):
        assert [field_of(str(each)) for each in LABELS.values()] == list(LABELS)
        for field, choices in (("status", Status), ("route", Route)):
            assert [chosen(field, str(choices(each).label)) for each in WORDS[field]] == list(WORDS[field])


def test_a_case_is_masked_in_exports_and_stays_whole_when_they_come_back(new, advertiser):
    case, dataset = make_case(advertiser, "发票寄到13812345678"), new()
    expected = {"must_contain": ["13812345678"]}
    Label.objects.create(organisation=case.organisation, case=case, verdict="bad", expectation=expected, settled=True)
    dataset.client.post(f"{dataset.url}/cases", {"case_ids": [str(case.id)]})
    assert b"13812345678" not in dataset.export("csv") + dataset.export("jsonl")
    edited = json.dumps(json.loads(dataset.export("jsonl")) | {"route": "story"})
    for target in (dataset, new("copy")):
        target.load(edited, "a.jsonl")
        [entry] = target.entries()
        assert (entry["input"], entry["must_contain"], entry["route"]) == (case.question, ["13812345678"], "story")
        assert b"13812345678" not in target.export("jsonl")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", '评测集\n\n序号;之前的提问;问题（必填）;必须包含\n1;昨天花费;那前天呢;"15；元"\n;;;\n'.encode("gbk")),
        ("a.csv", "```csv\n问题,上文,关键词\n那前天呢,昨天花费,15|元\n合计,,1\n```"),
        ("a.csv", "Turn 2,Turn 1,Keywords\n那前天呢,昨天花费,15|元"),
        ("a.csv", "会话ID,问题,必须包含\nc1,昨天花费,\nc1,那前天呢,15、元"),
        ("a.jsonl", '\ufeff{"turns": ["昨天花费", "那前天呢"], "must_contain": [15, "元"], "note": null}\r\n\r\n'),
        (
            "a.json",
            '[\n{"messages": [{"role": "user", "content": "昨天花费"}, {"role": "assistant", "content": "9"},\n'
            '{"role": "user", "content": "那前天呢"}], "必须包含": "15;元"}]',
        ),
    ],
)
def test_a_conversation_as_people_write_it(new, name, content):
    dataset = new()
    dataset.load(content, name)
    assert dataset.load(content, name)["is_new"] is False
    assert dataset.entries() == [{"input": "那前天呢", "earlier": ["昨天花费"], "must_contain": ["15", "元"]}]


def test_errors_name_their_rows_and_nothing_is_stored(new):
    dataset = new()
    rows = ["Question,Date,Outcome,Asker", "fine", "a,01/02/2026", "b,,maybe", "c,,,nobody", ",2026-03-01", "d,,,,x"]
    lines = dataset.load("\n".join(rows))["detail"].splitlines()
    assert sorted(each.partition(":")[0] for each in lines) == [f"Row {number}" for number in range(3, 8)]
    assert dataset.load('{"input": "a"}\n{"input": ', "a.jsonl")["detail"].startswith("Line 2")
    assert "no questions" in dataset.load("a,b\n1,2")["detail"]
    assert dataset.entries() == []
    assert dataset.load("Question,Must contian\na,b")["ignored"] == ["Must contian"]


@pytest.mark.parametrize(
    "entry",
    [
        {"input": " "},
        {"input": "a" * 1001},
        {"input": "a", "earlier": ["b"] * 20},
        {"input": "a", "must_contian": ["b"]},
        {"input": "a", "code": "def other(:"},
        {"input": "a", "output_schema": {"type": "nothing"}},
        {"input": "a", "today": "0001-01-01"},
        {"input": "a", "account": "Nobody's"},
    ],
)
def test_a_bad_entry_is_refused(api, operator, entry):
    assert api(operator).post("/evaluation/datasets", {"name": "a", "cases": [entry]}).status_code in (400, 422)
    assert not Dataset.objects.all()


def test_limits_names_and_built_in_sets(new, monkeypatch, organisation):
    dataset = new(cases=[{"input": "a"}])
    monkeypatch.setattr(actions, "MAX_ITEMS", 1)
    assert dataset.client.post(f"{dataset.url}/items", {"cases": [{"input": "b"}]}).status_code == 413
    assert dataset.load("question\nb", replace=True)["version"]["removed"] == 1
    assert dataset.client.post("/evaluation/datasets", {"name": " finance "}).status_code == 409
    assert dataset.client.delete(f"/evaluation/datasets/{actions.golden_set(organisation).id}").status_code == 409


def test_the_pages_add_edit_and_remove(browser, operator, advertiser):
    client, case = browser(operator), make_case(advertiser)
    assert reverse("datasets:cases") in client.get(reverse("cases:list")).text
    client.post(reverse("datasets:cases"), {"ids": [case.id], "dataset": "", "name": "Mine"})
    dataset = Dataset.objects.get(name="Mine")
    url = dataset.items.get().get_absolute_url()
    typed = client.get(url).context["form"].initial | {"must_contain": "15\r\n元", "tools": 'find {"id":'}
    assert list(client.post(url, typed).context["form"].errors) == ["tools"]
    client.post(url, typed | {"tools": 'find {"id": 1}'})
    item = dataset.items.get()
    assert item.expected == {"tools": [{"name": "find", "arguments": {"id": 1}}], "must_contain": ["15", "元"]}
    assert (item.case, item.asker, item.today) == (case, advertiser, case.today)
    client.post(reverse("datasets:new_item", args=[dataset.id]), {"input": "<b>b</b>"})
    client.post(reverse("datasets:remove"), {"ids": [item.id]})
    assert [each.question for each in dataset.items] == ["<b>b</b>"]
    assert "&lt;b&gt;b" in client.get(dataset.latest.get_absolute_url()).text


def test_a_dash_for_nothing_is_an_empty_cell_and_the_phrase_itself_survives_an_export(new):
    dataset = new(cases=[{"input": "无", "must_contain": ["无"], "must_not_contain": ["-"], "reference": "无"}])
    dataset.load("问题,之前的提问,必须包含,不得包含,工具,日期,最长耗时\n昨天花费,无,/,无,-,—,N/A")
    assert dataset.entries()[1] == {"input": "昨天花费"}
    (copy := new("copy")).load(dataset.export("csv"))
    assert copy.entries() == dataset.entries()


def test_a_time_as_spreadsheets_write_it(new):
    spellings = ["1.2E+04", "1.20e4", '"12,000"', "12 000", "12000.00", "12s", "12000 毫秒"]
    (dataset := new()).load("\n".join(["问题,最长耗时", *(f"q{n},{each}" for n, each in enumerate(spellings))]))
    assert [each["max_latency_ms"] for each in dataset.entries()] == [12_000] * len(spellings)
    assert "12.000" in dataset.load("问题,最长耗时\nq,12.000")["detail"]
