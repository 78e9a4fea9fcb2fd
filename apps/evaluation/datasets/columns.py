"""A dataset's columns: what they may be called, and how a cell reads."""

import json
import re
from datetime import date, datetime
from functools import cache
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from apps.core.errors import Problem
from apps.core.punctuation import commas
from apps.core.sheets import FORMULA
from apps.core.tables import cell_text
from apps.core.text import read_json
from apps.phrases.spelling import normalise, squeeze

LABELS: dict[str, StrOrPromise] = {
    "input": gettext_lazy("Question"),
    "earlier": gettext_lazy("Earlier turns"),
    "must_contain": gettext_lazy("Required phrases"),
    "must_not_contain": gettext_lazy("Forbidden phrases"),
    "reference": gettext_lazy("Reference answer"),
    "status": gettext_lazy("Outcome"),
    "route": gettext_lazy("Route"),
    "tools": gettext_lazy("Tools"),
    "output_schema": gettext_lazy("Output schema"),
    "max_latency_ms": gettext_lazy("Longest time (ms)"),
    "code": pgettext_lazy("scorer", "Code"),
    "asker": gettext_lazy("Asker"),
    "account": gettext_lazy("Ad account"),
    "today": gettext_lazy("Date"),
    "note": gettext_lazy("Note"),
    "key": gettext_lazy("Item key"),
}
NAMES = {
    "input": "question|questions|query|prompt|userinput|text|问题|提问|输入|用户问题|用户输入|问法",
    "earlier": "earlierturns|history|之前的提问|前几轮|上文|历史对话|对话历史",
    "turns": "messages|对话|多轮对话",
    "conversation": "conversationid|session|sessionid|会话|会话id|对话id|会话编号|对话编号",
    "must_contain": "requiredphrases|phrases|keywords|contains|必须包含|必含短语|必含词|应包含|包含|关键词",
    "must_not_contain": "forbiddenphrases|不得包含|不能包含|不应包含|禁止包含|禁用短语|禁用词",
    "reference": "referenceanswer|answer|expected|expectedanswer|expectedoutput|groundtruth|target|ideal"
    "|参考答案|标准答案|正确答案|期望答案|预期答案|期望输出|答案|回答",
    "status": "outcome|expectedstatus|结果|状态|期望状态|预期结果",
    "route": "expectedroute|路由|路径|路线",
    "tools": "tool|expectedtools|expectedtool|工具|期望工具|调用工具",
    "arguments": "toolarguments|参数|工具参数",
    "output_schema": "schema|输出结构|输出schema",
    "max_latency_ms": "longesttime|maxlatency|latency|latencyms|最长耗时|耗时上限|耗时",
    "code": "check|代码|检查代码",
    "asker": "user|username|member|提问人|提问者|用户|用户名",
    "account": "adaccount|accountid|推广账户|广告账户|账户",
    "today": "date|日期|今天",
    "note": "notes|comment|备注|说明",
    "key": "itemkey|条目标识",
}
FIELDS = {squeeze(name): field for field, names in NAMES.items() for name in (field, *names.split("|"))}
WORDS = {
    "status": {
        "success": "answered|answer|ok|已回答|回答|成功",
        "unsupported": "notanswered|declined|decline|未能回答|未回答|拒答|拒绝|不支持",
        "waiting": "awaitsconfirmation|confirm|confirmation|待确认|等待确认|确认",
    },
    "route": {"workflow": "工作流", "story": "剧本", "policy": "模型决策|策略|模型"},
}
BLANKS = {"-", "--", "—", "——", "–", "/", "无", "n/a", "none", "null"}
STRUCTURED = NAMES.keys() - {"input", "conversation", "reference", "asker", "account", "note", "key"}
NUMBERED = re.compile(r"(?:turn|question|问题|第)([\d一二三四五六七八九十]{1,2})(?:轮|问|轮问题|轮提问)?")
ASIDE = re.compile(r"\([^()]*\)")
SEPARATOR = re.compile(r"[\n;；|｜、]")
DAY = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)日?(?:[ t]\d\d?:[\d:.]+z?)?|(\d{4})(\d\d)(\d\d)")
MILLISECONDS = re.compile(r"([1-9]\d{0,2}(?:[, ]\d{3})+|\d{1,9}(?:\.\d{1,2})?|\d(?:\.\d+)?e\+?0?\d) ?(ms|毫秒|s|秒)?")


def field_of(heading: str) -> str | int | None:
    """A number for a column such as "Turn 2"."""
    word = squeeze(ASIDE.sub("", normalise(heading)))
    if found := NUMBERED.fullmatch(word):
        return int(found[1]) if found[1].isdigit() else " 一二三四五六七八九十".find(found[1])
    return FIELDS.get(word) or own_headings().get(word)


@cache
def own_headings() -> dict[str, str]:
    """Those of an export, in any language."""
    found: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {squeeze(ASIDE.sub("", normalise(str(label)))): name for name, label in LABELS.items()}
    return found


def value_of(field: str, value: Any) -> Any:
    """A cell's text, or a JSON value, as an `Entry` takes it."""
    if isinstance(value, date):
        value = (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        value = cell_text(float(value)) if isinstance(value, float) else str(value)
    if not isinstance(value, str):
        return [value_of("", each) for each in value] if field.startswith("must") and isinstance(value, list) else value
    text = value.replace("\r\n", "\n").replace("\r", "\n").strip()
    match field:
        case "input":
            return found if isinstance(found := as_json(text), dict) and "text" in found else text
        case "must_contain" | "must_not_contain" | "earlier" | "turns" | "tools":
            return listed(field, text)
        case "status" | "route":
            return chosen(field, text)
        case "output_schema" | "arguments":
            return object_in(text)
        case "today":
            return day_in(text)
        case "max_latency_ms":
            if not (number := MILLISECONDS.fullmatch(normalise(text))):
                raise Problem(_("“%(text)s” is not a number of milliseconds.") % {"text": text[:40]})
            return round(float(re.sub("[, ]", "", number[1])) * (1000 if number[2] in ("s", "秒") else 1))
    return text


def is_blank(field: str | int | None, cell: str) -> bool:
    """People fill a cell that does not apply with a dash or the like. Where any text may stand, it is text."""
    return not cell or (field in STRUCTURED and normalise(cell).strip() in BLANKS)


def as_json(text: str) -> Any:
    try:
        return read_json(text) if text.startswith(("[", "{")) else None
    except ValueError:
        return None


def object_in(text: str) -> dict[str, Any]:
    if not isinstance(found := as_json(text), dict):
        raise Problem(_("“%(text)s” is not a JSON object.") % {"text": text[:40]})
    return found


def listed(field: str, text: str) -> list[Any]:
    if isinstance(found := as_json(text), list):
        return [value_of("", each) for each in found]
    if text.startswith(('["', "[{", "['", "[“")):
        raise Problem(_("“%(text)s” is not a JSON list.") % {"text": text[:40]})
    if field == "tools":
        return [call for line in text.split("\n") for call in calls_in(line)]
    parts = SEPARATOR.split(text) if field.startswith("must") else text.split("\n")
    return [each.strip() for each in parts if each.strip()]


def calls_in(line: str) -> list[dict[str, Any]]:
    """Names, the last of which may be followed by its arguments."""
    names, brace, rest = line.partition("{")
    calls: list[dict[str, Any]] = [{"name": each} for each in re.findall(r"[^\s,，;；|、:：]+", names)]
    if brace:
        calls[-1:] = [(calls[-1] if calls else {}) | {"arguments": object_in(brace + rest.strip())}]
    return calls


def chosen(field: str, text: str) -> str:
    for value, words in WORDS[field].items():
        if squeeze(normalise(text)) in (value, *words.split("|")):
            return value
    raise Problem(_("“%(text)s” is not one of %(values)s.") % {"text": text[:40], "values": commas(WORDS[field])})


def day_in(text: str) -> date:
    try:
        if found := DAY.fullmatch(normalise(text)):
            return date(*map(int, filter(None, found.groups())))
    except ValueError:
        pass
    raise Problem(_("“%(text)s” is not a date such as 2026-03-18.") % {"text": text[:40]})


def text_of(field: str, value: Any) -> str:
    """Plain where that reads back the same, and otherwise JSON."""
    if value is None or isinstance(value, str | int):
        text = "" if value is None else str(value)
        is_plain = field != "input" or (value_of(field, unguarded(cell_text(text))) == text)
        return text if is_plain else dumped({"text": text})
    if isinstance(value, list):
        lines = (
            [f"{each['name']} {dumped(each.get('arguments') or '')}".removesuffix(' ""') for each in value]
            if field == "tools"
            else value
        )
        text = "\n".join(map(str, lines))
        try:
            cell = unguarded(cell_text(text))
            return text if ([] if is_blank(field, cell) else listed(field, cell)) == value else dumped(value)
        except Problem:
            return dumped(value)
    return dumped(value)


def dumped(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return text[1:] if text.startswith("'") and FORMULA.match(text[1:]) else text
