"""The gist of a question that no phrase fits: whose figures, what moved, and whether a cause or an action is wanted."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from apps.ads.language.tokens import SUPERLATIVES, Token, of_kind
from apps.ads.vocabulary import TIME_DIMENSIONS, Dimension
from apps.advisor.advice import signs
from apps.advisor.advice.conditions import clause_of, is_condition
from apps.advisor.advice.cues import ASKING, SILENCES
from apps.advisor.asking import DIRECTIONS, MEASURING, Asked
from apps.agents.parts.cutting import clauses_of

FIGURES = re.compile(
    r"多少|几[个单次]|什么数|列[一出表]|排[名行序]|[走趋]势|明细|对比|比较一|[各每按]个?(?:计划|天看|商品)|分别"
    r"|[了有]没有?\W*$|是否比|是不是比|拉一?下(?!来|去)"
    r"|(?<![a-z])(?:how (?:much|many)|what (?:was|is) it(?! that)|list|rank|plot|chart|table|trend|compare|each"
    r"|by (?:day|week|month|campaign|product|keyword|scene))(?![a-z])"
)
ASKS = re.compile(r"什么|哪|多少|怎么|如何|\b(?:what|which|how|show|list)\b")
WHICH = re.compile(r"哪|\b(?:which|what|any)\b")
ADS = re.compile(r"广告|推广|投放|计划|\b(?:ads?|campaigns?|account|advertising)\b")
FORMERLY = re.compile(r"(?:\bused to|(?<![比较])(?:以前|原来|从前))[^,.?]{0,15}$")
ONE_ORDER = re.compile(r"\b(?:my|our|the|an|this) order\b(?! (?:value|count|volume|numbers))")
# With no name, date or trouble to tie it to the account, more unknown words than this are another subject.
MOST_UNKNOWN = 2


@dataclass(frozen=True)
class Evidence:
    asked: Asked
    # It follows an answer from the reports.
    follows: bool

    @cached_property
    def text(self) -> str:
        """Words inside a name are no evidence."""
        text = self.asked.text
        for name in of_kind(self.asked.tokens, "name"):
            text = text[: name.start] + "_" * (name.end - name.start) + text[name.end :]
        return text

    def says(self, *patterns: re.Pattern[str]) -> bool:
        return any(each.search(self.text) for each in patterns)

    @property
    def has_figure(self) -> bool:
        return bool(self.asked.metrics) or self.asked.has("overview", "quality", "losing", "unsold", *SILENCES)

    @property
    def has_moved(self) -> bool:
        return self.asked.has(*DIRECTIONS, "unsold", *SILENCES) or self.says(signs.MOVEMENT)

    @property
    def is_anchored(self) -> bool:
        return self.asked.has("name", "period", "earlier") or self.says(signs.LATELY)

    @property
    def tells_trouble(self) -> bool:
        """Something of theirs has moved."""
        has_subject = self.has_figure or self.asked.has("name") or (self.says(ADS) and self.says(signs.OURS))
        return has_subject and self.has_moved and (self.is_anchored or self.says(signs.OURS, signs.PAST))

    @property
    def is_elsewhere(self) -> bool:
        """It is about advertising at large, asks for figures, or holds another request."""
        asked = self.asked
        if asked.has("general") or self.says(signs.AT_LARGE, signs.OTHER_MATTER, FIGURES):
            return True
        if self.says(signs.CRAFT) and not (self.tells_trouble and (self.is_anchored or self.says(signs.OURS))):
            return True
        has_id = any(re.search(r"\d{4}|[a-z]\d", word.text) for word in asked.leftover)
        is_parcel = ONE_ORDER.search(self.text) or ("订单" in self.text and not self.has_moved)
        return bool(has_id or is_parcel) or any(
            word.text.replace(" ", "").isalpha() for word in of_kind(asked.tokens, "stop")
        )

    @property
    def has_other_request(self) -> bool:
        cues = of_kind(self.asked.tokens, *ASKING)
        for clause in clauses_of(self.text):
            inside = [each for each in self.asked.tokens if clause.start <= each.start < clause.end]
            wants = any(each in cues for each in inside) or signs.may_want(clause.text)
            if ASKS.search(clause.text) and not wants and of_kind(inside, *MEASURING, "dim", "cannot", "overview"):
                return True
        return False

    @property
    def wants_action(self) -> bool:
        asked = self.asked
        is_ours = self.is_anchored or self.follows or self.says(signs.OURS)
        if self.says(signs.SPARE) and self.says(signs.WHERE_BEST):
            return True
        if self.says(signs.MEANS) and (asked.has("name") or (self.has_figure and is_ours)):
            return True
        if self.says(signs.SEEKS):
            is_chosen = asked.has("name") or (Dimension.CAMPAIGN in asked.dimensions and self.says(WHICH))
            if (self.says(signs.SHARE_OUT) and self.says(signs.MONEY)) or (self.says(signs.RESIZE) and is_chosen):
                return True
            has_goal = self.has_figure or asked.has("name") or self.follows or (self.says(ADS) and is_ours)
            if has_goal and any(map(self.is_wished, signs.BETTER.finditer(self.text))):
                return True
        if not (asked.has("advise") or (self.says(signs.ANYTHING) and self.says(signs.SEEKS, ASKS))):
            return False
        is_aimed = self.has_figure or asked.has("name", "period", "account") or self.says(ADS)
        return self.tells_trouble or self.follows or (is_ours and is_aimed)

    def is_wished(self, verb: re.Match[str]) -> bool:
        """怎么提高 seeks it, where 怎么提高了 and "the increase" tell of it."""
        before, after = self.text[: verb.start()], self.text[verb.end() :]
        is_told = re.match(r"[了的得]|[^,]{0,4}了", after) or re.search(r"\b(?:the|an?|is|are|did|keeps?) $", before)
        return not is_told and bool(signs.SEEKS.search(before) or re.search("[,?]", after))

    @property
    def wants_cause(self) -> bool:
        if not (self.asked.has("why", "checkup", "because") or self.says(signs.CAUSE)):
            return False
        if self.asked.has(*SUPERLATIVES) and self.asked.dimensions and not (self.has_moved or self.asked.has("why")):
            # It asks for a ranking.
            return False
        is_ours = self.says(signs.OURS)
        if self.asked.metrics:
            is_told = self.is_anchored or (is_ours and self.says(signs.PAST))
        else:
            is_told = self.is_anchored and is_ours and self.says(ADS)
        return self.tells_trouble or (is_told and not self.asked.has("amount"))

    @property
    def wonders(self) -> bool:
        is_for_rows = self.asked.has(*SUPERLATIVES, "which", "top", "bottom", "compare") or self.asked.dimensions
        is_told = self.tells_trouble or (self.has_figure and self.has_moved and self.says(signs.GUESS))
        return (
            is_told
            and self.says(signs.WONDER, signs.GUESS, signs.ASKS_AFTER)
            and not (is_for_rows and not self.asked.has("name"))
        )

    @property
    def is_unshown(self) -> bool:
        is_listing = self.says(WHICH) and self.asked.dimensions and not self.asked.has("name")
        is_ours = self.asked.has("name", "live") or (self.says(ADS) and self.says(signs.OURS))
        return self.says(signs.UNSHOWN) and is_ours and not is_listing

    def wanted(self) -> str | None:
        """The cue that it amounts to."""
        if self.is_elsewhere or self.has_other_request:
            return None
        if self.is_unshown:
            return "unshown"
        if self.wants_cause:
            return "why"
        return "advise" if self.wants_action else "why" if self.wonders else None


def gist_of(asked: Asked, follows: bool) -> Asked | None:
    """With the cue that its evidence amounts to. What may be a condition is left over, and the rest is passed over."""
    evidence = Evidence(asked, follows)
    if len(asked.text) > signs.LONGEST or not (cue := evidence.wanted()):
        return None
    strange = [token for token in asked.tokens if any(word.start <= token.start < word.end for word in asked.leftover)]
    spent = spent_on(evidence, cue)
    if cue == "advise":
        # Advice is sized from the latest days, whichever are spoken of.
        spent += [token for token in of_kind(asked.tokens, "dim") if token.value in TIME_DIMENSIONS]
    elif cue == "unshown":
        spent += [token for token in of_kind(asked.tokens, "dim") if token.text.endswith("ed")]
    strange = [token for token in strange if token not in spent]
    rest = replace(asked, tokens=[token for token in asked.tokens if token not in spent or token.kind in ASKING])
    conditions = [token for token in strange if is_condition(token, rest)]
    unknown = of_kind(strange, "unknown")
    is_tied = evidence.tells_trouble or asked.has("name", "period")
    is_tied = is_tied or (cue == "why" and evidence.is_anchored)
    has_subject = evidence.has_figure or evidence.tells_trouble or cue == "unshown" or evidence.says(signs.MONEY)
    is_ours = follows or evidence.says(signs.OURS, signs.MONEY)
    words = [token for token in unknown if len(token.text) > 1]
    if not is_tied and (conditions or len(words) > (MOST_UNKNOWN if has_subject and is_ours else 0)):
        return None
    if cue == "why" and (but := of_kind(asked.tokens, "but")) and not evidence.has_moved:
        # In "people click but hardly anyone buys", the trouble lies in the words that are not understood.
        conditions += [token for token in words if token.start > but[0].start]
    if not has_subject and (cue == "why" or not evidence.says(signs.RESIZE, signs.BETTER)):
        # Nothing else says what is asked about.
        conditions += words
    added = [cue, *(["because"] if cue == "why" and evidence.says(signs.GUESS) else [])]
    added += ["overview"] if not asked.metrics else []
    end = len(asked.text)
    tokens = [token for token in rest.tokens if token not in strange and not misleads(token, rest, cue)]
    return replace(
        asked,
        tokens=[*tokens, *(Token(kind, None, end, end) for kind in added)],
        leftover=runs_with(conditions, asked),
        passed=(*asked.passed, *runs_with([each for each in strange if each.kind in ("unknown", "cannot")], asked)),
        is_gist=True,
    )


def spent_on(evidence: Evidence, cue: str) -> list[Token]:
    """The tokens that the evidence was made of, which mean nothing else."""
    patterns = [signs.CAUSE, signs.WONDER, signs.GUESS, signs.UNSHOWN, signs.MOVEMENT, signs.LATELY, signs.OURS]
    patterns += [signs.SEEKS, signs.ANYTHING, signs.MEANS, signs.MONEY, *signs.DEEDS] if cue == "advise" else []
    spans = [found.span() for pattern in patterns for found in pattern.finditer(evidence.text)]
    kept = ("name", "period", "earlier", "account", "losing", "unsold", *MEASURING, *DIRECTIONS, *SILENCES)
    # 最划算 is read as a metric and a superlative.
    praise = [each.start for each in of_kind(evidence.asked.tokens, *SUPERLATIVES)] if cue == "advise" else []
    return [
        token
        for token in evidence.asked.tokens
        if token.start in praise
        or (
            token.kind not in kept
            and token.value not in (Dimension.CAMPAIGN, "dimension")
            and any(start < token.end and token.start < end and is_most(token, end - start) for start, end in spans)
        )
    ]


def is_most(token: Token, size: int) -> bool:
    """The 店 of 旗舰店 does not account for the whole word."""
    return token.end - token.start <= size + 1


def misleads(token: Token, asked: Asked, cue: str) -> bool:
    """A direction that is denied or over, a "why" that asked how, or a figure only mentioned beside one that moved."""
    if token.kind in DIRECTIONS:
        if FORMERLY.search(asked.text[: token.start]):
            return True
        return any(each.start < token.start for each in of_kind(clause_of(token, asked.tokens), "no", "none"))
    if token.kind == "than":
        # No date after "than normal" is a baseline.
        return asked.text[token.end :].startswith((" normal", " expected"))
    if token.kind in ("how", "because", "checkup"):
        return cue == "advise"
    if token.kind not in MEASURING or cue != "why":
        return False
    moved = [each for each in of_kind(asked.tokens, *MEASURING) if of_kind(clause_of(each, asked.tokens), *DIRECTIONS)]
    return bool(moved) and token not in moved


def runs_with(tokens: list[Token], asked: Asked) -> list[Token]:
    return [word for word in asked.leftover if any(word.start <= token.start < word.end for token in tokens)]
