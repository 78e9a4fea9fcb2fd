import pytest
from pydantic import ValidationError

from apps.knowledge.pipeline import RULES, Pipeline, clean, cleaning

EVERYTHING = Pipeline(clean=list(RULES))

CASES = [
    ("links", "见[帮助](https://example.com/a_(b))或https://example.com/x?a=1，再试。", "见帮助或，再试。"),
    ("links", "See www.example.com. Or <https://example.com>.", "See . Or ."),
    ("emails", "写信给a.b+c@mail.example.com即可", "写信给即可"),
    ("symbols", "🎉新\u200b品\ufeff上线👨‍👩‍👧\n━━━━━━━━\n常⽤ ﬁle", "新品上线\n\n常用 file"),
    ("symbols", "\x1b[32m完成\x1b[0m", "完成"),
    ("symbols", "10🔥20 预算..........3", "10 20 预算 3"),
    ("spaces", "\n\u3000\u3000甲 \t 乙\xa0丙  \r\n\n\n\n- a\n  - b\n", "甲 乙 丙\n\n- a\n  - b"),
    ("markup", '<a name="x"></a><font color="red">红</font><!-- 注 -->![流程](a.png)![image.png](b)', "红流程"),
    ("markup", "<table><tr><td>x<td>`y`<tr><td>1<td>2</table>", "\n\n| x | `y` |\n| --- | --- |\n| 1 | 2 |\n\n"),
]


@pytest.mark.parametrize(("name", "text", "cleaned"), CASES)
def test_each_rule_does_its_job(name, text, cleaned):
    assert clean(text, Pipeline(clean=[name])) == cleaned
    assert clean(text, Pipeline(clean=[])) == text.replace("\r", "")


@pytest.mark.parametrize(
    "text",
    [
        "风扇-静音-FS02 plan_id logo@2x.png C++ C# v1.2.3 <account> a<b",
        "¥1,047,924.38 -16.55% ±3℃ 10² ½ ①≤5→6 30*40*50 ★★★☆☆ ✅❌🔴 （元）……",
        "| 计划 | 热度 |\n| :-- | --: |\n| a\\|b<br>c | 🔥 |",
        "用 `curl  https://example.com a@example.com` 调用",
        "```html\n<span>  🎉 https://example.com</span>\n\n\n\n<!-- a@example.com -->\n```",
        "Run:\n\n    curl  https://example.com",
    ],
)
def test_no_rule_harms_figures_ids_tables_or_code(text):
    assert clean(text, EVERYTHING) == text


def test_by_default_links_and_addresses_stay_and_nul_goes():
    assert clean("登录 https://example.com\0 或写信 a@example.com", Pipeline()).count("example.com") == 2
    assert clean("a\0b\ufdd00\ufdd1", Pipeline(clean=[])) == "ab0"


def test_a_new_rule_is_one_function(monkeypatch):
    monkeypatch.setitem(RULES, "capitals", None)

    @cleaning.rule("Capitals")
    def capitals(text):
        return text.upper()

    assert clean("a `b`", Pipeline(clean=["capitals"])) == "A `b`"


@pytest.mark.parametrize("settings", [{"clean": ["x"]}, {"size": 1}, {"overlap": 129}, {"mode": "x"}, {"other": 1}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValidationError):
        Pipeline(**settings)
