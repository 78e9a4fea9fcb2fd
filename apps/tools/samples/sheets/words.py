"""What sheets call their columns and the values in them, in Chinese and English."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeVar

from apps.core.text import fold
from apps.tools.models import Sample

Meaning = TypeVar("Meaning")
Kind = Sample.Kind
Origin = Sample.Origin

LONGEST = 60
BRACKETED = re.compile(r"[(\[【].*?[)\]】]")
SAMPLES_EN = "(sample|example|question|query|querie|utterance|case|set)s?"
SAMPLES_ZH = "(样本|樣本|样例|示例|例句|例子|问法|问题|问句|用例|语料|例|集)"


class Holds(Enum):
    """A column holds one of these, or the questions of one `Kind`."""

    TEXT = auto()
    KIND = auto()
    TOOL = auto()
    ORIGIN = auto()
    STATE = auto()
    NUMBER = auto()


KIND_HEADERS = {
    Kind.POSITIVE: f"positives?({SAMPLES_EN})?|正[向面]?{SAMPLES_ZH}",
    Kind.NEGATIVE: f"negatives?({SAMPLES_EN})?|counterexamples?|[负負反][向面]?{SAMPLES_ZH}",
    Kind.EVALUATION: f"eval(uation)?s?({SAMPLES_EN})?|test{SAMPLES_EN}|(评测|評測|评估|测评|测试|验证){SAMPLES_ZH}",
}
# As a header these short forms could as well be a question.
KINDS = {
    Kind.POSITIVE: f"{KIND_HEADERS[Kind.POSITIVE]}|pos|正[向面]?",
    Kind.NEGATIVE: f"{KIND_HEADERS[Kind.NEGATIVE]}|neg|[负負反][向面]?",
    Kind.EVALUATION: f"{KIND_HEADERS[Kind.EVALUATION]}|test|评测|評測|评估|测评|测试|验证",
}
HEADERS: dict[Holds | Kind, str] = {
    Holds.TEXT: (
        "(user|sample|example|similar)?(questions?|query|queries|utterances?|text|input|content|sentence|prompt)"
        "|questiontext|samples?|examples?"
        "|(用户|样本|示例|标准|相似)?(问题|問題|问法|问句|问|提问|输入|文本|内容|语句|句子|语料)(内容|文本)?"
        "|样本|樣本|样例|示例|例句"
    ),
    Holds.KIND: "(sample)?(kind|type|label|category)|(样本|樣本)?(类型|類型|类别|种类|分类|标签|标注)|正负(样本)?",
    Holds.TOOL: "(tool|function|intent)(name|id)?|(所属|目标|对应)?(工具|函数|意图)(名|名称|名稱|标识)?",
    Holds.ORIGIN: "origin|source|来历|来源",
    Holds.STATE: "state|status|(审核)?状态",
    Holds.NUMBER: "no|id|number|index|序号|编号",
}
HEADERS.update(KIND_HEADERS.items())
GENERATED = {Origin.VARIED: "varied|generatedbyvariation|变换生成", Origin.MODEL: "model|generatedbyamodel|模型生成"}
APPROVED = {
    True: "approved|inuse|active|已?(通过|批准|审核|生效)",
    False: "awaitsapproval|awaitingapproval|pending|waiting|待(审核|批准)",
}


def meaning_of(cell: str, words: Mapping[Meaning, str]) -> Meaning | None:
    """Case, marks, a remark in brackets, a closing number and a translation after a slash do not matter."""
    if not cell or len(cell) > LONGEST:
        return None
    parts = [re.sub(r"[\W_]|\d+\s*$", "", part) for part in BRACKETED.sub("", fold(cell)).split("/")]
    return next((key for key, pattern in words.items() if all(re.fullmatch(pattern, each) for each in parts)), None)
