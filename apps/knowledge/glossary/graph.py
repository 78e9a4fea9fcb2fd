"""Which terms and relations a picture shows."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from apps.knowledge.glossary.models import Link, Relation, Term

MAX_TERMS = 24


@dataclass(frozen=True)
class Edge:
    subject_id: UUID
    kind: Link
    target_id: UUID


@dataclass(frozen=True)
class Graph:
    # Each comes after a neighbour of its own, if it has one.
    terms: list[Term]
    relations: list[Edge]
    centre: Term | None
    # How many more terms are linked to the centre, or with no centre to any term.
    left_out: int


def graph_of(centre: Term | None = None, limit: int = MAX_TERMS) -> Graph:
    """The terms nearest the centre. With none, the best connected term, then its neighbours, then the next."""
    rows = Relation.in_force().values_list("subject_id", "kind", "target_id")
    edges = [Edge(subject, Link(kind), target) for subject, kind, target in rows]
    keys = dict(Term.described().values_list("id", "key"))
    near: dict[UUID, set[UUID]] = defaultdict(set)
    for edge in edges:
        near[edge.subject_id].add(edge.target_id)
        near[edge.target_id].add(edge.subject_id)

    def rank(id: UUID) -> tuple[int, str]:
        return -len(near[id]), keys.get(id, "")

    reached: dict[UUID, None] = {}
    for start in [centre.id] if centre else sorted(filter(near.get, keys), key=rank):
        ring = [start]
        while ring := [id for id in dict.fromkeys(ring) if id not in reached]:
            reached |= dict.fromkeys(ring)
            ring = [other for id in ring for other in sorted(near[id], key=rank)]
    found = Term.described().in_bulk(list(reached)[:limit])
    # The limit may have parted the last term from all its neighbours.
    terms = [found[id] for id in reached if id in found and (centre or not near[id].isdisjoint(found))]
    shown = [edge for edge in edges if edge.subject_id in found and edge.target_id in found]
    shown.sort(key=lambda edge: (rank(edge.subject_id), rank(edge.target_id)))
    return Graph(terms, shown, centre, len(reached) - len(terms))
