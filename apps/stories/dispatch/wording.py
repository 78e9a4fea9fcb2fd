"""What a question says, without the words that change nothing."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import SUPERLATIVES
from apps.ads.query.catalog import EMPTY
from apps.phrases.spelling import normalise
from apps.search.terms import RUN, terms_of
from apps.stories.slots import ANY_DAY

WHY, NOT = "因", "否"
# Each stands for one thing, in either language.
SAME = {
    WHY: re.compile(
        r"为什么|为啥|为何|[怎咋]么?回事儿?|[什啥]么?(?:原因|情况)|原因(?:是什么|是啥)?|怎么了|怎么(?![办样])|咋(?![办样])"
        r"|\b(?:why|how come|(?:the )?reasons?|what(?:'s| is)? (?:wrong|going on|happened))\b"
    ),
    NOT: re.compile(r"没有|[没不未无]|\b(?:no|not|never|zero|cannot|\w+n't)\b"),
}
# They change nothing in any sentence. A longer one comes before those that it begins with.
IDLE_WORDS = """
    请问 麻烦 帮忙 帮我 给我 替我 告诉我 可以 看看 查查 一下 你好 您好 谢谢 我们 到底 究竟 一直 还是 总是
    老是 突然 最近 现在 目前 已经 请 我 的 了 吗 呢 啊 呀 吧 嘛 哈 是 都 还 也 又 就 这
    please pls kindly hi hello hey thanks a an the my our me i we is are was were be been being do does did has have
    had it this that these there any of for to in on at with so still just yet suddenly lately recently now
""".split()  # noqa: SIM905
FILLER = re.compile(
    r"我想(?:知道|问问?|了解)?|能不能|可不可以|(?<![排检调])[查看问]一?下(?![降跌滑单])|[这那][个条笔些]"
    r"|\b(?:thank you|(?:can|could|would) you|tell me|help me|i want to know|keeps?)\b|'s\b|"
    + "|".join(rf"\b{each}\b" if each.isascii() else each for each in IDLE_WORDS)
)
ASKS_AGAIN = re.compile(r"\b(?:and|what about|how about|then|instead)\b|那么?|换成|改成")
CONDITION = re.compile(
    r"[除只仅]|如果|假如|但|并且|另外|同时|顺便|以外|之外|超过|[大小高低多少]于|以[上下]"
    r"|\b(?:except|exclud\w+|only|without|unless|if|but|also|besides|more than|less than|above|below)\b"
)
TELLING = ("rise", "higher", "fall", "drop", "lower", "improve", "better", "worsen", "worse", *SUPERLATIVES)
ALIKE = {"higher": "rise", "drop": "fall", "lower": "fall", "better": "improve", "worse": "worsen"}


@dataclass(frozen=True)
class Wording:
    text: str

    @cached_property
    def gist(self) -> str:
        text = re.sub("能不能|可不可以|是不是|有没有", " ", normalise(self.text))
        for mark, pattern in SAME.items():
            text = pattern.sub(mark, text)
        return " ".join(FILLER.sub(lambda found: " " * found[0].isascii(), text).split())

    @cached_property
    def units(self) -> frozenset[str]:
        """Chinese characters, and the stems of other words."""
        return frozenset(unit for run, word in RUN.findall(self.gist) for unit in run or terms_of(word))

    @cached_property
    def sense(self) -> frozenset[str]:
        """What two wordings must share however alike they look: a negation, a condition, metrics and directions."""
        normal = normalise(self.text)
        return frozenset({*(self.units & {NOT}), *CONDITION.findall(normal), *measured(normal)})

    def likeness(self, other: "Wording") -> float:
        return 2 * len(self.units & other.units) / max(len(self.units) + len(other.units), 1)


@lru_cache(maxsize=4096)
def measured(normal: str) -> tuple[str, ...]:
    tokens = Tokeniser(normal, EMPTY, ANY_DAY).tokens()
    return (
        *(str(each.value) for each in tokens if each.kind == "metric"),
        *(ALIKE.get(each.kind, each.kind) for each in tokens if each.kind in TELLING),
    )
