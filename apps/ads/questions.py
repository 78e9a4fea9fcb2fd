"""What other apps may ask of the language, besides reading a question."""

from datetime import date

from apps.ads.language.tokeniser import Tokeniser
from apps.ads.models import AdAccount
from apps.ads.query.catalog import EMPTY, catalog_of
from apps.ads.query.spelling import normalise


def language_of(text: str, account: AdAccount | None) -> str:
    """Blank when only names, figures and abbreviations were typed, which belong to both languages."""
    tokens = Tokeniser(normalise(text), catalog_of(account) if account else EMPTY, date(2000, 1, 1)).tokens()
    return "zh-hans" if any(token.chinese for token in tokens) else "en"
