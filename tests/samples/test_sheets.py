import io

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.tools.models import Sample
from apps.tools.samples.actions import add_samples
from apps.tools.samples.sheets import importing

BOTH = {"查余额": "positive", "退余额": "negative"}


@pytest.fixture
def send(api, operator, tool):
    def upload(content, **fields):
        file = SimpleUploadedFile("samples.csv", content.encode() if isinstance(content, str) else content)
        return api(operator).upload("/tool-samples/imports", file, **fields).json()

    return upload


def causes(imported):
    return {each["row"]: each["cause"] for each in imported["remarks"]}


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "QUESTION *,Kind (required)\n查余额,Positive\n退余额,NEG\n",
        "余额样本表\n\n序号;类型;问题/Question\n1;正样本;查余额\n;;\n2;负例;退余额\n".encode("gbk"),
        "查余额,正样本\n退余额,负样本\n",
        "1\tpositive\t查余额\tbalance\n2\tnegative\t退余额\tBalance\n",
        "正样本,负样本,评测样本\n查余额,,\n,退余额,\n",
        "Positive samples\n查余额\n\nNegative samples\n退余额\n",
        "问题,是否命中\n查余额,正\n退余额,负\n",
        "text,label\n查余额,positive\ntext,label\n退余额,negative\n",
        "正样本\n问题\n查余额\n负样本\n问题\n退余额\n",
    ],
)
def test_layouts(send, held, content):
    assert send(content, tool="balance")["added"] == {"positive": 1, "negative": 1, "evaluation": 0}
    assert held() == BOTH


def test_a_bare_list_takes_the_chosen_kind_and_keeps_its_first_row(send, held):
    assert send("how much is left\ntest\n", tool="balance", kind="evaluation")["remarks"] == []
    assert held() == {"how much is left": "evaluation", "test": "evaluation"}


def test_a_question_that_is_a_header_word_is_still_a_question(send, held):
    send("tool,kind,question\nbalance,positive,查余额\nbalance,negative,问题\nbalance,negative,退余额\n")
    assert held() == BOTH | {"问题": "negative"}


def test_every_sheet_is_read_and_may_name_a_kind_or_a_tool(send, make, held):
    make("refund")
    imported = send(
        workbook(
            说明=[["每行一个问题"]],
            All=[["工具", "正样本"], ["Balance check", "查余额\n还剩多少"]],
            负样本=[["balance", "退余额"]],
            refund=[["问题"], ["退款"]],
        )
    )
    assert held("tool__name") == {"查余额": "balance", "还剩多少": "balance", "退余额": "balance", "退款": "refund"}
    assert held()["退余额"] == "negative"
    assert [each["sheet"] for each in imported["remarks"]] == ["samples.csv › 说明"]


def test_each_row_left_out_is_named_with_its_cause(send, held):
    rows = ["tool,kind,question,owner", "balance,positive,查余额", "nothing,positive,a", ",positive,b", "balance,1,c"]
    rows += [
        "balance,,d",
        "balance,positive,",
        "balance,evaluation,查余额？",
        "balance,positive,e,f,g",
        "balance,正,查余额",
    ]
    imported = send("\n".join(rows))
    assert causes(imported) == {
        1: "Columns not read: “owner”.",
        3: "There is no tool named nothing.",
        4: "The tool is missing.",
        5: "“1” is not a kind. Write positive, negative or evaluation.",
        6: "The kind is missing. Write positive, negative or evaluation.",
        7: "The question is missing.",
        8: "balance already has “查余额” as a sample: Positive.",
        9: "A cell lies outside the columns. Put quotes around text with commas.",
    }
    assert (held(), imported["present"]) == ({"查余额": "positive"}, 1)


@pytest.mark.parametrize(
    ("content", "tool_name", "cause"),
    [
        ("查余额,还剩五百\n退余额,不能退\n", "balance", "which column holds the questions"),
        ("问题,内容\n查余额,还剩五百\n", "balance", "“问题”, “内容” seem to hold the same"),
        ("question,positive,negative\n查余额,x,\n", "balance", "either a column for each kind"),
        ("question\n查余额\n", "", "No column names the tool"),
        ("tool,question\nrefund,查余额\n", "balance", "row 2: This is for refund"),
        ("question\n" + "q\n" * 11, "balance", "10 rows"),
    ],
)
def test_what_is_unclear_or_too_large_is_refused(send, make, held, monkeypatch, content, tool_name, cause):
    make("refund")
    monkeypatch.setattr(importing, "MAX_ROWS", 10)
    assert cause in send(content, tool=tool_name)["detail"]
    assert held() == {}


@pytest.mark.parametrize(("kind", "language"), [("csv", "zh-hans"), ("csv", "en"), ("xlsx", "zh-hans")])
def test_a_download_imports_back_the_same(api, operator, tool, send, kind, language):
    def state():
        return {(each.text, each.kind, each.approved, each.is_generated) for each in Sample.objects.all()}

    add_samples(operator, tool, Sample.Kind.POSITIVE, ["=1+1 是多少", "007", 'say "hi", twice', "'quoted'"])
    add_samples(operator, tool, Sample.Kind.EVALUATION, ["-5% 正常吗", "问题"])
    add_samples(operator, tool, Sample.Kind.NEGATIVE, ["generated"], Sample.Origin.VARIED)
    add_samples(operator, tool, Sample.Kind.POSITIVE, ["by a model"], Sample.Origin.MODEL)
    Sample.objects.filter(origin=Sample.Origin.MODEL).update(approved=True)
    before = state()
    file = api(operator).get("/tool-samples/export", {"format": kind}, headers={"Accept-Language": language}).content
    Sample.objects.all().delete()
    assert send(file)["remarks"] == []
    assert state() == before


def test_the_page_lists_what_was_left_out(browser, operator, tool):
    file = SimpleUploadedFile("a.csv", b"question,kind\none,positive\ntwo,maybe\n")
    page = (
        browser(operator).post(f"{reverse('samples:import')}?tool={tool.id}", {"file": file, "kind": "positive"}).text
    )
    assert "Added 1 positive" in page
    assert "“maybe” is not a kind" in page
