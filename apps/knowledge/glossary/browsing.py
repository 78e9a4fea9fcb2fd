"""What the pages and the API read."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, FilterSet, ModelChoiceFilter

from apps.knowledge.glossary.models import ONLINE, Mention, Relation, Term
from apps.knowledge.glossary.names import key_of
from apps.knowledge.models import Source

SEARCHED = ["name", "key", "known_as", "definition"]


class TermFilter(FilterSet):  # type: ignore[misc]
    origin = ChoiceFilter(
        label=_("Origin"), choices=[("extracted", _("Extracted")), ("edited", _("Edited"))], method="of_origin"
    )
    audience = ChoiceFilter(
        label=_("Known to"), choices=[("everyone", _("Everyone")), ("staff", _("Staff only"))], method="known_to"
    )
    source = ModelChoiceFilter(
        label=_("Mentioned in"), queryset=lambda request: Source.objects.order_by("name"), method="mentioned_in"
    )

    def of_origin(self, terms: QuerySet[Term], name: str, origin: str) -> QuerySet[Term]:
        return terms.filter(edited=origin == "edited")

    def known_to(self, terms: QuerySet[Term], name: str, audience: str) -> QuerySet[Term]:
        return terms.filter(Q(is_public=audience == "everyone"))

    def mentioned_in(self, terms: QuerySet[Term], name: str, source: Source) -> QuerySet[Term]:
        return terms.filter(id__in=Mention.objects.filter(ONLINE, document__source=source).values("term"))


def terms() -> QuerySet[Term]:
    """With `mention_count`, and `is_public`: whether advertisers know of it at all."""
    counts = Mention.objects.filter(ONLINE, term=OuterRef("pk")).values("term").annotate(count=Count("*"))
    return Term.described().annotate(  # type: ignore[no-redef]
        mention_count=Coalesce(Subquery(counts.values("count")), 0),
        is_public=Q(id__in=Term.described(public=True).values("id")),
    )


def mentions_of(term: Term) -> QuerySet[Mention]:
    found = term.mentions.filter(ONLINE).select_related("document__source").defer("document__text")
    return found.order_by("document__title", "id")


def relations_of(term: Term) -> QuerySet[Relation]:
    found = Relation.in_force().filter(Q(subject=term) | Q(target=term))
    return found.select_related("subject", "target", "document").defer("document__text")


def namesakes(term: Term) -> list[Term]:
    """Other terms that go by one of its names."""
    keys = {term.key, *map(key_of, term.aliases)}
    near = Term.described().filter(heads__overlap=term.heads).exclude(id=term.id).order_by("key")
    return [other for other in near if keys & {other.key, *map(key_of, other.aliases)}]


def named(name: str) -> Term | None:
    """By its name, or else by an alias."""
    key = key_of(name)
    near = Term.described().filter(heads__overlap=[" ".join(key.split(" ")[:2])]).order_by("-edited", "key")
    found = [term for term in near if key in (term.key, *map(key_of, term.aliases))]
    return min(found, key=lambda term: term.key != key, default=None)


def relation_rows(term: Term) -> QuerySet[Relation]:
    return Relation.objects.filter(Q(subject=term) | Q(target=term), denied=False)
