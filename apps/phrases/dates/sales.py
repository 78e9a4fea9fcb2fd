"""Sales, whose names and days are not the grammar's but each account's."""

from collections.abc import Mapping
from datetime import date

from apps.phrases.dates.chart import Item
from apps.phrases.dates.festivals import FESTIVALS
from apps.phrases.dates.parts import Chain, Edition, Part, Phrase
from apps.phrases.dates.tokens import ends_word

__all__ = ["Edition", "Sales", "dated", "sale_tokens"]

# By each name, as `normalise` spells it; the earliest edition first.
Sales = Mapping[str, tuple[Edition, ...]]


def sale_tokens(text: str, at: int, sales: Sales) -> list[Item]:
    """Alone, the name of a sale means all of its days, unless it is also a festival, which is its one day."""
    return [
        ("FESTIVAL", Part("sale", cycle="year", name=name), at + len(name), 0)
        for name in sales
        if text.startswith(name, at) and name not in FESTIVALS and ends_word(name, text, at + len(name))
    ]


def dated(phrase: Phrase, sales: Sales, today: date) -> Phrase:
    """Gives each sale its editions. Of several in one year, the latest that has begun is meant."""

    def editions(name: str) -> tuple[Edition, ...]:
        by_year: dict[int, Edition] = {}
        for edition in sales.get(name, ()):
            if edition.year not in by_year or (edition.period and edition.period.start <= today):
                by_year[edition.year] = edition
        return tuple(by_year.values())

    def fill(chain: Chain) -> Chain:
        return tuple(part._replace(editions=editions(part.name)) if part.name else part for part in chain)

    return phrase._replace(first=fill(phrase.first), last=fill(phrase.last))
