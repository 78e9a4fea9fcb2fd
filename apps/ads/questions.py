"""What other apps may ask of the language, besides reading a question."""

from datetime import date

from django.utils.translation import gettext as _

from apps.ads.language.reading import read
from apps.ads.language.setting import Setting
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.unclear import Unclear
from apps.ads.language.wording import query_words
from apps.ads.models import AdAccount
from apps.ads.query.catalog import EMPTY, catalog_of
from apps.core.errors import Problem
from apps.core.punctuation import semicolons
from apps.phrases.spelling import normalise, squeeze

# Words do not depend on the date, though periods do.
ANY_DAY = date(2020, 12, 31)
LONGEST_ABBREVIATION = 4


def language_of(text: str, account: AdAccount | None) -> str:
    """Blank when only names, figures and abbreviations were typed, which belong to both languages."""
    text = normalise(text)
    catalog = catalog_of(account) if account else EMPTY
    if squeeze(text) in catalog.names.whole:
        return ""
    latin = "".join(character if "a" <= character <= "z" else " " for character in text).split()
    english = len(latin) > 1 or any(len(word) > LONGEST_ABBREVIATION for word in latin)
    if not any("一" <= character <= "鿿" for character in text):
        return "en" if english or (latin and text.count(" ")) else ""
    if not english:
        return "zh-hans"
    words = [token for token in Tokeniser(text, catalog, ANY_DAY).tokens() if token.kind not in ("name", "unknown")]
    chinese = sum(token.chinese and token.text.isalnum() for token in words)
    return (
        "zh-hans"
        if chinese and 2 * chinese >= sum(token.text.isascii() and token.text.isalpha() for token in words)
        else "en"
    )


def check_meaning(meaning: str) -> None:
    """A synonym must stand for words that the planner knows, or for a name in one of the organisation's accounts."""
    text, unknown = normalise(meaning), ""
    for catalog in (EMPTY, *map(catalog_of, AdAccount.objects.all())):
        tokens = Tokeniser(text, catalog, ANY_DAY, plain=frozenset({"synonyms"})).tokens()
        strange = [
            token for token in tokens if token.kind == "unknown" or (token.kind == "name" and not token.value.exact)
        ]
        if not strange:
            return
        unknown = unknown or text[strange[0].start : strange[-1].end]
    message = _("“%(word)s” is neither a word that the planner knows nor the whole name of anything in your accounts.")
    raise Problem(message % {"word": unknown})


def has_meaning(text: str) -> bool:
    """Whether every question could use these words already, as it does 花费 or "last week"."""
    return all(token.kind != "unknown" for token in Tokeniser(normalise(text), EMPTY, ANY_DAY).tokens())


def explain(text: str, account: AdAccount) -> str:
    """How a new question would be read, or why it would not be."""
    setting = Setting(catalog_of(account), account.today())
    try:
        return semicolons(query_words(ask.query, setting.catalog.names) for ask in read(text, setting))
    except Unclear as problem:
        return str(problem)
