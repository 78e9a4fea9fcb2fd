"""Words that the account does not bid on yet."""

import re
from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from apps.ads.query.names import Names
from apps.ads.vocabulary import Dimension
from apps.advisor.keywords.excluding import is_waste
from apps.advisor.keywords.history import Word, total
from apps.advisor.keywords.judging import Judge
from apps.advisor.keywords.matching import Texts, key_of
from apps.advisor.keywords.suggestions import Suggestion
from apps.advisor.keywords.titles import Title
from apps.advisor.keywords.valuing import capped, cpc_of

# Amazon lists the pages of other products among the search terms.
ASIN = re.compile(r"b0[a-z0-9]{8}")


def is_keyword(text: str, names: Names) -> bool:
    return any(entity.dimension == Dimension.KEYWORD for entity in names.whole.get(key_of(text), ()))


def merged(words: list[Word]) -> dict[str, Word]:
    """One for each text, with the sums of all its plans, in the plan where it did best."""
    alike = defaultdict(list)
    for word in words:
        alike[key_of(word.text)].append(word)
    return {
        key: replace(
            max(group, key=lambda word: (word.sums.orders, word.sums.revenue)), sums=total(word.sums for word in group)
        )
        for key, group in alike.items()
    }


def from_search_terms(judge: Judge, terms: list[Word], names: Names) -> list[Suggestion]:
    chosen = [
        term
        for key, term in merged(terms).items()
        if (term.sums.sold and cpc_of(term.sums) if judge.has_sales else judge.way_of(term) == "raise")
        and not (ASIN.fullmatch(key) or is_keyword(term.text, names))
    ]
    chosen.sort(key=judge.stake, reverse=True)
    reason = _("Searched for, and not yet a keyword. %(appraisal)s")
    return [judge.priced("add", term, "search_term", reason % {"appraisal": judge.appraisal(term)}) for term in chosen]


def from_titles(titles: dict[str, Title], judge: Judge | None, history: list[Word], names: Names) -> list[Suggestion]:
    """`titles` are keyed by their product's name, or by a blank for one that was pasted."""
    if not titles:
        return []
    found: list[Suggestion] = []
    seen = merged(history)
    history = [word for word in history if not (judge and is_waste(judge, word))]
    texts = Texts(word.text for word in history)
    for product, title in titles.items():
        related = [history[place] for place in sorted(texts.about(title))]
        origin = _("From the title of %(product)s.") % {"product": product} if product else _("From the title.")
        for phrase in title.phrases:
            if is_keyword(phrase, names):
                continue
            own = seen.get(key_of(phrase))
            if not (judge and own and cpc_of(own.sums)):
                nearest = (
                    [history[place] for place in sorted(texts.holding(phrase))] if phrase != title.heads[0] else []
                )
                found.append(untried(phrase, origin, judge, nearest or related))
            elif judge.way_of(own) != "lower" and not is_waste(judge, own):
                found.append(judge.priced("add", own, "title", f"{origin} {judge.appraisal(own)}"))
    return found


def untried(phrase: str, origin: str, judge: Judge | None, related: list[Word]) -> Suggestion:
    pooled = Word(phrase, total(word.sums for word in related))
    if not (judge and (cpc := cpc_of(pooled.sums))):
        reason = (
            _("%(origin)s No history, and no related word to take a bid from.")
            if judge
            else _("%(origin)s No history.")
        )
        return Suggestion(kind="add", word=phrase, source="title", reason=reason % {"origin": origin})
    like = _(", ").join(list(dict.fromkeys(word.text for word in related))[:2])
    reason = _("%(origin)s No history; the bid is from related words: %(words)s.") % {"origin": origin, "words": like}
    # What is untried starts no higher than its relatives pay.
    bid = capped(min(judge.yardstick.worth(pooled).price, cpc), cpc)
    return Suggestion(kind="add", word=phrase, source="title", reason=reason, bid=bid)
