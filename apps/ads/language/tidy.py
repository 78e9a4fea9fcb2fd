"""From the tokeniser's tokens to those that the grammar reads."""

from django.utils.translation import gettext as _

from apps.ads.language.chatter import telling, without_chatter
from apps.ads.language.mentions import find_mentions
from apps.ads.language.strangers import without_strangers
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import BREAKS, MEASURES, SOFT, SUPERLATIVES, Token, at, of_kind
from apps.ads.language.unclear import NotAboutData, Unclear, beyond_reports
from apps.ads.vocabulary import TIME_DIMENSIONS
from apps.phrases.spelling import squeeze

ENDINGS = {"down": ("down",), "up": ("up",), "out": ("out", "out of", "off", "aside")}
PARTICLES = {"down": "split", "up": "harmless", "out": "exclude"}


def tidy(tokeniser: Tokeniser) -> tuple[list[Token], list[str]]:
    """The tokens, and the unknown words that were passed over."""
    tokens = find_mentions(tokeniser.tokens(), tokeniser.text, tokeniser.catalog.names)
    tokens = [each for token in tokens for each in respelt(token, tokeniser)]
    tokens = [each for index in range(len(tokens)) for each in undated(tokens, index, tokeniser)]
    tokens = with_lengths(tokens, tokeniser)
    tokens = [in_context(tokens, index) for index in range(len(tokens))]
    tokens, ignored = without_strangers(without_chatter(with_particles(tokens), tokeniser.today), tokeniser.text)
    tokens = with_particles(tokens) if ignored else tokens
    refuse_strange(tokens, tokeniser)
    return marked([token.as_("harmless") if token.kind == "platform" else token for token in tokens]), ignored


def respelt(token: Token, tokeniser: Tokeniser) -> list[Token]:
    meaning = tokeniser.lexicon.corrected(token.text) if token.kind == "unknown" else None
    return [token.as_(kind, value) for kind, value in meaning] if meaning else [token]


def neighbour(tokens: list[Token], index: int, step: int) -> int:
    while at(tokens, index := index + step).kind in SOFT:
        pass
    return index


def undated(tokens: list[Token], index: int, tokeniser: Tokeniser) -> list[Token]:
    """Some date phrases are numbers here: "ROI在2.5到3之间", "花费最高的3天"."""
    token = tokens[index]
    if token.kind != "period":
        return [token]
    left, right = neighbour(tokens, index, -1), neighbour(tokens, index, 1)
    before, after = at(tokens, left), at(tokens, right)
    if token.value.bare:
        measured = before.kind in MEASURES or (before.kind == "between" and before.text != "从")
        number = (
            (before.kind in ("cmp", "top", "bottom", "first", "nth", "money", "instead") and before.text != "over")
            or (before.text == "over" and at(tokens, index - 1).kind != "the")
            or (before.kind in ("to", "and") and at(tokens, left - 1).kind == "number")
            or at(tokens, index + 1).kind in ("bound", "money", "unit", "times")
            or (measured and (after.kind in ("within", "dim") or before.kind == "between"))
            or (token.text.startswith("between") and before.kind in MEASURES)
        )
        return tokeniser.inside(token, "periods") if number else [token]
    ranked = before.kind in (*SUPERLATIVES, "sort", "which", "top", "bottom") or (
        before.kind == "this" and at(tokens, neighbour(tokens, left, -1)).kind in SUPERLATIVES
    )
    if token.text.endswith(("月", "月份", "号")) and "个" not in token.text:
        return [token]
    if ranked or after.kind in ("has", "this") or (before.kind in MEASURES and token.text.startswith("前")):
        plain = tokeniser.inside(token, "periods")
        kinds = [each.kind for each in plain if each.kind not in ("unit", "the", "harmless")]
        topped = kinds == ["top", "number", "dim"] and ranked
        if topped or (kinds == ["number", "dim"] and (ranked or not token.chinese)):
            return plain
    return [token]


def with_lengths(tokens: list[Token], tokeniser: Tokeniser) -> list[Token]:
    """ "Make it 30 days" means the last 30, where nothing ranks or counts days."""
    if of_kind(tokens, *SUPERLATIVES, "top", "bottom", "first", "last", "which", "count", "sort", "period", "average"):
        return tokens
    for index, number in enumerate(tokens):
        end = index + 1 + (at(tokens, index + 1).kind == "unit")
        unit, before = at(tokens, end), at(tokens, index - 1)
        if number.kind == "number" and unit.value in TIME_DIMENSIONS and before.kind not in ("this", "those", "each"):
            words = tokeniser.text[number.start : unit.end]
            first, *more = tokeniser.again(("近" if unit.chinese else "last ") + words)
            if first.kind == "period" and not more and number.value.value > 1:
                period = Token("period", first.value, number.start, unit.end, words)
                return [*tokens[:index], period, *tokens[end + 1 :]]
    return tokens


def in_context(tokens: list[Token], index: int) -> Token:
    """ "Kindly share" asks for no share, 请展示 for no impressions, and 未入账 denies no figure."""
    token, before = tokens[index], at(tokens, index - 1)
    if token.kind == "no" and at(tokens, index + 1).kind == "aside":
        return token.as_("aside")
    if token.text == "展示" and (
        before.kind in ("chart", "request") or before.text in ("用", "以", "来", "并", "形式")
    ):
        after = at(tokens, index + 1)
        listed = after.kind in ("and", *SUPERLATIVES, "cmp") or after.text == "多少"
        return token if listed and before.kind == "request" else token.as_("request")
    polite = before.kind in BREAKS or before.text in ("please", "pls", "plz", "kindly", "you", "u", "also", "to")
    return (
        token.as_("request")
        if token.text == "share" and polite and at(tokens, index + 1).text not in ("of", "by")
        else token
    )


def with_particles(tokens: list[Token]) -> list[Token]:
    """In "break it down" and "pull that up" nothing falls or rises."""
    tokens = list(tokens)
    for index, verb in enumerate(tokens):
        if verb.kind != "phrasal":
            continue
        for place in range(index + 1, min(index + 9, len(tokens))):
            if tokens[place].kind in BREAKS:
                break
            if tokens[place].text in ENDINGS[verb.value]:
                tokens[index], tokens[place] = verb.as_(PARTICLES[verb.value]), tokens[place].as_("harmless")
                break
    return tokens


def refuse_strange(tokens: list[Token], tokeniser: Tokeniser) -> None:
    for token in tokens:
        if token.kind == "cannot":
            raise beyond_reports(token)
        currency = tokeniser.catalog.currency
        if token.kind == "money" and currency and token.value not in (None, currency):
            message = _("This account's figures are in %(currency)s, and I do not convert currencies.")
            raise Unclear(message % {"currency": currency}, token, [""])
        platform = tokeniser.catalog.platform
        if token.kind == "platform" and platform not in tokeniser.lexicon.platforms.get(
            squeeze(token.text), {platform}
        ):
            message = _("This account's reports are not known to be from “%(word)s”. Choose that platform's account.")
            raise Unclear(message % {"word": token.text}, token, [""])
    unknown = [index for index, token in enumerate(tokens) if token.kind == "unknown"]
    if not unknown:
        return
    # Characters that are words alone, such as 新品's 品, usually belong to the strange word that they touch.
    first = last = unknown[0]
    while at(tokens, last + 1).kind == "unknown" or (last + 2 in unknown and len(tokens[last + 1].text) == 1):
        last += 1
    start, end = tokens[first].start, tokens[last].end
    word = Token("unknown", None, start, end, tokeniser.text[start:end])
    message = _("I did not understand “%(word)s”, and no name in this account has it. It could change the answer.")
    instead = [f"「{entity.name}」" for entity in tokeniser.catalog.names.resembling(squeeze(word.text))]
    about_data = any(telling(token) and token.kind in (*MEASURES, "dim", "name") for token in tokens)
    raise (Unclear if about_data else NotAboutData)(message % {"word": word.text}, word, [*instead, ""])


def marked(tokens: list[Token]) -> list[Token]:
    """Each token remembers the soft words that stood before it. Breaks are kept only between other tokens."""
    kept: list[Token] = []
    marks: set[str] = set()
    for token in tokens:
        if token.kind in SOFT:
            marks.add(token.kind)
        elif token.kind not in BREAKS or at(kept, len(kept) - 1).kind not in BREAKS:
            kept.append(token.marked(*marks) if marks else token)
            # 在A里，B and "in A, B" relate across the comma.
            marks = marks & {"inside"} if token.kind == "sep" else set()
    return kept[:-1] if kept and kept[-1].kind in BREAKS else kept
