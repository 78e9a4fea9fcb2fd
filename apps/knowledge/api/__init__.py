"""Everything under /knowledge but the glossary."""

from ninja import Router

from apps.knowledge.api import documents, scenarios, search, sources

router = Router(tags=["knowledge"])
for module in (sources, documents, scenarios, search):
    router.add_router("/knowledge", module.router)
