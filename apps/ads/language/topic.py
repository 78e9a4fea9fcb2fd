"""Whether a question is about the account's figures at all. One familiar word does not make it so."""

import re
from itertools import groupby

from apps.ads.language.chatter import CUES
from apps.ads.language.lexicon import lexicon
from apps.ads.language.setting import Setting
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import BREAKS, MEASURES, SOFT, SUPERLATIVES, of_kind
from apps.phrases.spelling import normalise, squeeze

DEFINITION = re.compile(
    r"(?:请问|那)?(?:啥是|啥叫|什么叫做?|何为|何谓)(.+?)[啊呀呢]?|(?:请问|那)?(.+?)(?:是什么|是啥|指的?是?什么|啥意思|的(?:定义|含义|公式))[啊呀呢]?"
    r"|what(?: is|'s| are)(?: an?)? (.+)|what does (.+) (?:mean|stand for)"
)
DIFFERENCE = re.compile(
    r"(.+)[和与跟](.+?)(?:有什么|有啥|有何|的)(?:区别|不同|关系).*|.*difference between (.+) and (.+)"
)
ABOUT_THE_WORLD = ("advice", "why", "action")


def asks_what_it_means(text: str) -> bool:
    """ "What is ROAS?" asks for a definition, and "what is the ROAS?" for a figure. `text` is normalised."""
    text = text.strip(" ?.!。")
    found = DEFINITION.fullmatch(text) or DIFFERENCE.fullmatch(text)
    meanings = [lexicon().words.get(squeeze(word), ()) for word in found.groups() if word] if found else []
    return bool(meanings) and all(len(each) == 1 and each[0][0] in (*MEASURES, "dim") for each in meanings)


def is_for_reports(text: str, setting: Setting) -> bool:
    """It asks for figures, or is small talk. Either way no document would help."""
    tokens = Tokeniser(normalise(text), setting.catalog, setting.today).tokens()
    words = [token for token in tokens if token.kind not in SOFT and token.kind not in (*BREAKS, *CUES, "yesno")]
    if not words:
        return True
    if asks_what_it_means(normalise(text)) or any(token.value in ABOUT_THE_WORLD for token in of_kind(words, "cannot")):
        return False
    figures = of_kind(words, *MEASURES, "overview", "howmuch", "orders", "earned")
    figures += [token for token in of_kind(words, "cannot") if token.value == "metric"]
    dated = [token for token in of_kind(words, "period") if token.value.period]
    ranked = of_kind(words, *SUPERLATIVES, "top") and of_kind(words, "dim")
    strange = sum(len(token.text) for token in of_kind(words, "unknown"))
    # One unknown stretch may be a name. Several are another subject.
    stretches = sum(kind == "unknown" for kind, _run in groupby(token.kind for token in tokens))
    if strange > len(squeeze(text)) / 2 or stretches > 2:
        return False
    return bool(figures and (dated or ranked or of_kind(words, "name", "those"))) or bool(dated and ranked)
