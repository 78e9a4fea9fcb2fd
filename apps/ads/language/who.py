"""Settles which entities the names in a question mean."""

from collections import defaultdict
from collections.abc import Callable

from django.utils.translation import gettext as _

from apps.ads.language.clause import Clause
from apps.ads.language.draft import Draft
from apps.ads.language.phrases import Mention
from apps.ads.language.tokens import Token
from apps.ads.language.unclear import AmbiguousName, Unclear
from apps.ads.language.wording import entity_words
from apps.ads.query.names import Named, Names
from apps.ads.query.spec import Contains, Filter, Key, unique
from apps.ads.vocabulary import DEPTH, ENTITY_DIMENSIONS, Dimension

MOST_OPTIONS = 6


def set_names(draft: Draft, clause: Clause, names: Names) -> None:
    listed = tuple(dimension for dimension in draft.by if dimension in ENTITY_DIMENSIONS)
    known = tuple(dimension for each in draft.chosen for dimension in each.dimensions)
    kept: dict[Dimension, list[Key]] = defaultdict(list)
    texts: list[Contains] = []
    for token in clause.all("names"):
        exclude = "exclude" in token.marks
        if "contains" in token.marks:
            texts += containing(token, clause.subjects or listed or draft.over, exclude)
            continue
        entities = resolve(token, listed, known, names)
        for dimension in unique(entity.dimension for entity in entities):
            keys: tuple[Key, ...] = tuple({dimension: e.id} for e in entities if e.dimension == dimension)
            if exclude:
                draft.filters += (Filter(dimensions=(dimension,), keys=keys, exclude=True),)
            else:
                kept[dimension] += keys
    if kept or any(not each.exclude for each in texts):
        replace_choice(draft, clause, kept)
    draft.contains += tuple(texts)


def replace_choice(draft: Draft, clause: Clause, kept: dict[Dimension, list[Key]]) -> None:
    for dimension, keys in list(kept.items()):
        left_out = [each for each in draft.filters if each.exclude and each.dimensions == (dimension,)]
        if clause.has("add") and any(key in each.keys for each in left_out for key in keys):
            # "Put it back in"
            rest = [each.model_copy(update={"keys": tuple(k for k in each.keys if k not in keys)}) for each in left_out]
            draft.filters = (*(each for each in draft.filters if each not in left_out), *(e for e in rest if e.keys))
            del kept[dimension]
        elif clause.has("compare", "than") or any(token.value != "too" for token in clause.all("add")):
            kept[dimension] = [
                key for each in draft.chosen if each.dimensions == (dimension,) for key in each.keys
            ] + keys
    if clause.has("only", "add", "ref") or any(dimension in draft.by for dimension in kept):
        draft.unchoose(*kept)
    else:
        draft.unchoose(*(d for d in ENTITY_DIMENSIONS if d in kept or not draft.by or d not in draft.by))
    for dimension, keys in kept.items():
        draft.filters = tuple(
            each for each in draft.filters if each.dimensions != (dimension,) or each.keys != tuple(keys)
        )
        draft.filters += (
            Filter(dimensions=(dimension,), keys=tuple({dimension: id} for id in unique(k[dimension] for k in keys))),
        )
        if draft.by == (dimension,) and not clause.selects:
            # "And X?" after a ranking wants X's row, wherever it would be placed.
            draft.unselect()


def containing(token: Token, subjects: tuple[Dimension, ...], exclude: bool) -> list[Contains]:
    if len(token.value) > 1 and not exclude:
        raise Unclear(_("I can look for one piece of text in names at a time."), token, [n.text for n in token.value])
    found = []
    for name in token.value:
        mention: Mention = name.value
        holders = unique(entity.dimension for entity in (*mention.exact, *mention.partly))
        choices = (mention.dimension,) if mention.dimension else subjects[-1:] or holders
        if len(choices) != 1 or not mention.part:
            message = _("Which kind of name should contain “%(word)s”?") % {"word": name.text}
            pattern = _("%(dimension)s containing 「%(text)s」")
            raise Unclear(message, token, [pattern % {"dimension": each.label, "text": name.text} for each in choices])
        found.append(
            Contains(
                dimension=choices[0],
                text=name.text.strip("「」『』《》\"'") if mention.quoted else mention.part,
                exclude=exclude,
            )
        )
    return found


def resolve(token: Token, listed: tuple[Dimension, ...], known: tuple[Dimension, ...], names: Names) -> list[Named]:
    """Names in one list are of one kind, so those that are clear settle the others."""
    exclude = "exclude" in token.marks
    choices = [candidates(name.value, listed, exclude) for name in token.value]
    shared = set.intersection(*({entity.dimension for entity in each} for each in choices))
    found = []
    for name, entities in zip(token.value, choices, strict=True):
        entities = prefer(entities, lambda entity: entity.dimension in shared)
        entities = prefer(entities, lambda entity: entity.dimension in known)
        if not entities:
            message = _("No name in this account has “%(word)s”.") % {"word": name.text}
            raise Unclear(message, name, [entity_words(each, names) for each in names.resembling(name.value.part)])
        if len(entities) > 1:
            message = _("“%(word)s” fits %(count)d names. Which do you mean?")
            nearest = sorted(entities, key=lambda entity: (DEPTH[entity.dimension], len(entity.name)))[:MOST_OPTIONS]
            raise AmbiguousName(
                message % {"word": name.text, "count": len(entities)}, name, [entity_words(e, names) for e in nearest]
            )
        found += entities
    if not exclude and len({entity.dimension for entity in found}) > 1:
        message = _("These names are of different kinds, so their figures overlap. Ask about one at a time.")
        raise Unclear(message, token, [entity_words(entity, names) for entity in found])
    return found


def candidates(mention: Mention, listed: tuple[Dimension, ...], exclude: bool) -> list[Named]:
    exact, partly = list(mention.exact), list(mention.partly)
    if mention.dimension:
        exact, partly = (
            [entity for entity in each if entity.dimension == mention.dimension] for each in (exact, partly)
        )
    elif listed:
        # What is left out of a list is one of its rows or holds them; what a list is taken from holds them.
        depth = max(DEPTH[dimension] for dimension in listed)
        fitting = [[entity for entity in each if DEPTH[entity.dimension] <= depth] for each in (exact, partly)]
        exact, partly = fitting if any(fitting) else (exact, partly)
    found = exact or partly
    if listed and not mention.dimension:
        found = prefer(found, lambda entity: (entity.dimension in listed) == exclude) if exclude or exact else found
    # A keyword is also among the search terms that it matched.
    if any(entity.dimension == Dimension.KEYWORD for entity in found):
        found = [entity for entity in found if entity.dimension != Dimension.SEARCH_TERM]
    return found


def prefer(entities: list[Named], test: Callable[[Named], bool]) -> list[Named]:
    return [entity for entity in entities if test(entity)] or entities
