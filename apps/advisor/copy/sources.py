"""What the ad account adds to copy: its products' titles and its best keywords."""

from apps.ads.query.catalog import EMPTY, Catalog, catalog_of
from apps.ads.tools import account_in
from apps.ads.vocabulary import Dimension
from apps.advisor.copy.facts import Product
from apps.advisor.copy.screen.checking import Screen
from apps.advisor.copy.screen.spelt import aligned
from apps.advisor.keywords.best import best_keywords
from apps.advisor.keywords.titles import read_title
from apps.phrases.spelling import normalise, squeeze
from apps.search.terms import terms_of
from apps.tools.tool import Context

CANDIDATES, MOST_KEYWORDS = 200, 5


def catalog_in(context: Context) -> Catalog:
    account = account_in(context)
    return catalog_of(account) if account else EMPTY


def products_named(catalog: Catalog, words: str) -> list[str]:
    """By id, by whole title, or else by a part of the title. Blank words name them all."""
    names, part = catalog.names, squeeze(normalise(words))
    ways = [names.by_external_id.get(part, []), names.whole.get(part, []), names.with_words(part)]
    for entities in ways if part else [names.entities]:
        if found := [each.name for each in entities if each.dimension == Dimension.PRODUCT]:
            return list(dict.fromkeys(found))
    return []


def keywords_for(context: Context, product: Product, screen: Screen) -> list[str]:
    best = best_keywords(account_in(context), context.today, product.name, CANDIDATES)
    return [each for each in best if fits(each, product) and not screen.flags(each)][:MOST_KEYWORDS]


def fits(keyword: str, product: Product) -> bool:
    """It names this product, in words that were all given. 法式衬衫 would say more than 真丝衬衫 does."""
    given, words = " ".join([product.name, *product.points, *product.offers]), aligned(keyword)
    if not any(head in words for head in read_title(product.name).heads or [aligned(product.name)]):
        return False
    if words.isascii():
        return set(terms_of(words)) <= set(terms_of(aligned(given)))
    return is_made_of(squeeze(words), aligned(given))


def is_made_of(words: str, given: str) -> bool:
    """Of pieces of two characters or more, or 男 or 女, each of which was given and not denied."""

    def is_given(piece: str) -> bool:
        return (len(piece) > 1 or piece in "男女") and any(
            given.startswith(piece, at) and not (at and given[at - 1] in "不非无仿") for at in range(len(given))
        )

    reached = [0]
    for end in range(1, len(words) + 1):
        if any(is_given(words[start:end]) for start in reached):
            reached.append(end)
    return reached[-1] == len(words)
