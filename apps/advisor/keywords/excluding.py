"""Words that spend and do not sell. None of them may match a word that has sold."""

import re
from collections import defaultdict
from collections.abc import Callable

from django.utils.translation import gettext as _

from apps.advisor.keywords.history import Word, total
from apps.advisor.keywords.judging import FEWEST_CLICKS, Judge
from apps.advisor.keywords.matching import words_in
from apps.advisor.keywords.suggestions import Source, Suggestion
from apps.cards.formats import show

Check = Callable[[str], bool]

# With three orders due, none comes by chance once in twenty times.
ORDERS_DUE = 3
EXAMPLES = 2
# Too slight to exclude.
GRAMMAR = re.compile(r"an|and|are|at|by|do|for|from|in|is|it|me|my|of|on|or|the|to|with|可以|一个|\d+|.")


def is_waste(judge: Judge, word: Word) -> bool:
    return (
        judge.has_sales
        and not word.sums.sold
        and word.sums.spend > 0
        and word.sums.clicks >= FEWEST_CLICKS
        and judge.yardstick.orders_due(word) >= ORDERS_DUE
    )


def wasteful(judge: Judge, words: list[Word], source: Source, is_safe: Check) -> list[Suggestion]:
    reason = _("No sale from %(spend)s, where about %(due)s orders were due.")
    return [
        judge.evidenced("exclude", word, source, reason % figures_of(judge, word))
        for word in words
        if is_waste(judge, word) and is_safe(word.text)
    ]


def figures_of(judge: Judge, word: Word) -> dict[str, str]:
    return {"spend": judge.money(word.sums.spend), "due": show(round(judge.yardstick.orders_due(word)), "count")}


def shared(judge: Judge, terms: list[Word], is_safe: Check) -> list[Suggestion]:
    """Words common to several search terms, each of which may be too small to judge. A term is counted once."""
    places: dict[str, set[int]] = defaultdict(set)
    for place, term in enumerate(terms):
        for part in () if term.sums.sold else words_in(term.text):
            if not GRAMMAR.fullmatch(part):
                places[part].add(place)
    found: list[Suggestion] = []
    taken: set[int] = set()
    for part in sorted(places, key=lambda part: (-sum(terms[place].sums.spend for place in places[part]), part)):
        own = [terms[place] for place in sorted(places[part] - taken)]
        texts = list(dict.fromkeys(term.text for term in own))
        if len(texts) < 2:
            continue
        plans = {term.campaign for term in own}
        word = Word(part, total(term.sums for term in own), plans.pop() if len(plans) == 1 else "")
        if is_waste(judge, word) and is_safe(part):
            taken |= places[part]
            reason = _("In %(count)d search terms with no sale from %(spend)s, such as %(examples)s.")
            said = figures_of(judge, word) | {"count": len(texts), "examples": _(", ").join(texts[:EXAMPLES])}
            found.append(judge.evidenced("exclude", word, "shared_word", reason % said))
    return found
