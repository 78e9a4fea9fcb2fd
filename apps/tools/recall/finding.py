from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.configuration.reading import configured
from apps.configuration.settings import Tools
from apps.core.errors import TooLarge
from apps.core.memo import Memo
from apps.search.likeness import vector_of
from apps.search.models import Embedder
from apps.tools.actions import clean_tags
from apps.tools.recall import verdicts
from apps.tools.recall.catalogue import Catalogue
from apps.tools.recall.examples import Question
from apps.tools.recall.loading import current
from apps.tools.recall.ranking import Ranking, rank
from apps.tools.samples.models import MAX_TEXT

MAX_LIMIT = 50


@dataclass(frozen=True)
class Candidate:
    name: str
    score: float


@dataclass(frozen=True)
class Recalled:
    # Best first.
    tools: list[Candidate]
    # The first name, or None when no tool fits.
    match: str | None = None
    # The match is sure enough, and far enough ahead, to be run unasked.
    clear: bool = False
    # Those worth offering, best first. Empty when there is no match.
    likely: Sequence[str] = ()
    # The reasons for all that.
    ranking: Ranking = field(default=Ranking(), compare=False, repr=False)


def recall(
    member: Member,
    query: str,
    tags: Sequence[str] = (),
    limit: int = 5,
    granted_only: bool = True,
    settings: Tools | None = None,
    memo: Memo = None,
) -> Recalled:
    """Among the published tools that have all of the tags. Call it outside a transaction, as it embeds.

    `settings` exclude some tools and pin others. By default they are those in force.
    """
    if len(query) > MAX_TEXT:
        raise TooLarge(_("A question can have at most %(limit)d characters.") % {"limit": MAX_TEXT})
    settings = settings or configured(member.organisation_id).settings.tools
    loaded = current(member.organisation_id, clean_tags(tags), settings.pinned.items())
    asker = member if granted_only else None
    return recall_among(loaded.catalogue, loaded.embedder, query, limit, asker, settings.excluded, memo)


def recall_among(
    catalogue: Catalogue,
    embedder: Embedder,
    query: str,
    limit: int,
    member: Member | None = None,
    without: Collection[str] = (),
    memo: Memo = None,
) -> Recalled:
    """With a member, only among the tools that admit them."""
    allowed = np.array(
        [tool.name not in without and (not member or tool.grants.admit(member)) for tool in catalogue.tools], bool
    )
    if not (allowed.any() and query.strip()):
        return Recalled([])
    vector = vector_of(embedder, query, memo) if catalogue.embedded.any() else None
    ranking = rank(catalogue, Question.of(query, vector), allowed, limit)
    tools = [Candidate(each.tool.name, round(each.score, 4)) for each in ranking.standings[:limit]]
    if not verdicts.is_match(ranking):
        return Recalled(tools, ranking=ranking)
    return Recalled(tools, tools[0].name, verdicts.is_clear(ranking), verdicts.likely(ranking)[:limit], ranking)
