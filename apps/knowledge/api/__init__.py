"""Everything under /knowledge but the glossary."""

from ninja import Router

from apps.knowledge.api import documents, points, scenarios, search, sources

router = Router(tags=["knowledge"])
for module in (sources, documents, points, scenarios, search):
    router.add_router("/knowledge", module.router)
