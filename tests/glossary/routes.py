from uuid import uuid4

from apps.knowledge.glossary.actions import add_term, relate
from apps.knowledge.glossary.models import Link
from tests.routes import EVERYONE, OPERATORS, Route


def named(owner):
    return add_term(owner, f"Polaris {uuid4().hex[:8]}")


def term(owner):
    return {"term_id": named(owner).pk}


def relation(owner):
    made = relate(owner, named(owner), Link.PART_OF, named(owner))
    return {"term_id": made.subject_id, "relation_id": made.pk}


def to_another(owner):
    return {"kind": "part_of", "target_id": str(named(owner).pk)}


ROUTES = {
    "glossary:list": Route(OPERATORS),
    "glossary:graph": Route(OPERATORS),
    "glossary:new": Route(OPERATORS),
    "glossary:term": Route(OPERATORS, term),
    "glossary:delete": Route(OPERATORS, term),
    "glossary:unrelate": Route(OPERATORS, relation),
    "GET /knowledge/terms": Route(OPERATORS),
    "POST /knowledge/terms": Route(OPERATORS, data={"name": "Polaris"}),
    "GET /knowledge/terms/lookup": Route(EVERYONE),
    "GET /knowledge/terms/graph": Route(OPERATORS),
    "GET /knowledge/terms/{term_id}": Route(OPERATORS, term),
    "PATCH /knowledge/terms/{term_id}": Route(OPERATORS, term, data={"definition": "A project."}),
    "DELETE /knowledge/terms/{term_id}": Route(OPERATORS, term),
    "GET /knowledge/terms/{term_id}/mentions": Route(OPERATORS, term),
    "GET /knowledge/terms/{term_id}/relations": Route(OPERATORS, term),
    "POST /knowledge/terms/{term_id}/relations": Route(OPERATORS, term, data=to_another),
    "DELETE /knowledge/terms/{term_id}/relations/{relation_id}": Route(OPERATORS, relation),
}
