"""The keywords that serve an account best, for copy to use."""

from datetime import date

from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.ads.query.result import Unanswerable
from apps.advisor.keywords import history
from apps.advisor.keywords.adding import merged
from apps.advisor.keywords.matching import Texts
from apps.advisor.keywords.titles import read_title

MATCH_MARKS = str.maketrans("", "", '+"[]')


def best_keywords(account: AdAccount | None, today: date, about: str = "", limit: int = 10) -> list[str]:
    """Keywords and search terms by sales, or else by clicks. With a title as `about`, only those of its product."""
    if not account:
        return []
    catalog = catalog_of(account)
    period = history.usual_period(catalog, today)
    try:
        words = [word for each in history.WORDS for word in history.read_words(catalog, each, period).listed]
    except Unanswerable:
        return []
    if about:
        words = [words[place] for place in sorted(Texts(word.text for word in words).about(read_title(about)))]
    proven = [word for word in merged(words).values() if word.sums.sold or word.sums.clicks]
    proven.sort(key=lambda word: (word.sums.orders, word.sums.revenue, word.sums.clicks), reverse=True)
    return [" ".join(word.text.translate(MATCH_MARKS).split()) for word in proven[:limit]]
