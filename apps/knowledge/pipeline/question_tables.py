"""Tables with a column of questions and a column of answers."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from apps.core.text import fold
from apps.knowledge.pipeline.prose import plain
from apps.knowledge.pipeline.tables import read_row

ROLES = {
    "question": r"(标准|標準|常见|常見|用户|客户|买家|主|知识)?(问题|問題|提问|问法|问句|问|問)(标题|描述|内容|名称)?"
    r"|(standard|main|user|customer|faq)?questions?(text|title)?|q|faq",
    "similar": r"(相似|类似|扩展|擴展|其他|其它|相关|同义)(问题|問題|问法|問法|问句|问|問)(列表)?"
    r"|(similar|alternative|alternate|other|related)(questions?|phrasings?|wordings?)|variants?|paraphrases?",
    "answer": r"(标准|標準|参考|客服|默认|问题)?(答案|回答|回复|回覆|答复|解答|答)(内容|话术)?"
    r"|(standard|faq)?(answers?|reply|response)(text|content)?|a",
    "topic": r"(问题|知识|所属|一级|二级)?(分类|分類|类别|类目|类型|主题)|category|topic|section",
    "number": r"序号|序號|no|",
}
# What templates add to a name: 问题（必填）, *Answer, 相似问题2.
DECORATION = re.compile(r"\([^()]*\)|【[^【】]*】|[\W\d_]")


class Point(NamedTuple):
    # Wordings of one question. With none, this is text outside any point.
    questions: list[str]
    text: str
    topics: Sequence[str] = ()


def roles_of(header: Sequence[str]) -> list[str] | None:
    """What each column holds, if this is the header of questions and answers."""
    roles = [role_of(name) for name in header]
    # Columns called Q1 and A2 are quarters and paper sizes.
    if any(re.fullmatch(r"[qa]\d+", fold(name)) for name in header) or roles.count("answer") == 0:
        return None
    return roles if "question" in roles else None


def role_of(name: str) -> str:
    if len(name) > 100:
        return ""
    # A header in two languages: 问题 / Question.
    words = DECORATION.sub("", fold(name))
    forms = [words, *re.findall(r"^([^a-z]+)[a-z]+$", words), *re.findall(r"^[a-z]+([^a-z]+)$", words)]
    return next((role for form in forms for role, names in ROLES.items() if re.fullmatch(names, form)), "")


def table_points(table: str) -> list[Point] | None:
    """A point for each row. Rows that lack a question or an answer stay a table."""
    header, divider, *rows = table.split("\n")
    names = read_row(header)
    roles = roles_of(names)
    if roles is None or not rows:
        return None
    points, rest = [], []
    for row in rows:
        values = read_row(row)
        cells: dict[str, list[str]] = {role: [] for role in ["", *ROLES]}
        for role, name, value in zip(roles, names, values, strict=False):
            if role == "number" and not value.isdigit():
                role = ""
            if value:
                cells[role].append(value if role or not name else f"{name}: {value}")
        if cells["question"] and cells["answer"]:
            questions = [wording for cell in cells["question"] for wording in wordings(cell)]
            questions += [
                wording for cell in cells["similar"] for wording in re.split(r"[\n|;；]|#{2,}|(?<=[？?])", cell)
            ]
            answer = "\n\n".join([*dict.fromkeys(cells["answer"]), *cells[""], *values[len(names) :]]).strip()
            asked = [plain(question).strip(",，、/ ") for question in questions]
            points.append(Point(list(dict.fromkeys(filter(None, asked))), answer, list(map(plain, cells["topic"]))))
        else:
            rest.append(row)
    return [*points, Point([], "\n".join([header, divider, *rest]))] if rest else points


def wordings(cell: str) -> list[str]:
    """A line is a wording of its own, unless the question plainly runs on."""
    lines = [line.strip() for line in re.split(r"\n|\|\|", cell) if line.strip()]
    runs_on = any(
        upper.endswith(tuple("，,：:。.、")) or (upper[0].isupper() and lower[0].islower())
        for upper, lower in pairwise(lines)
    )
    return [" ".join(lines)] if runs_on else lines
