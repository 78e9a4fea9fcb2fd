"""The JSON API: each app's router under /api/v1."""

from ninja import NinjaAPI, Swagger

from apps.accounts.access import Key
from apps.core.api import StorableParser
from apps.core.refusals import REFUSABLE, refuse

# Some hundreds of operations: folded under their tags, with a filter. The validator is a service on the internet.
DOCS = Swagger({"docExpansion": "none", "filter": True, "tagsSorter": "alpha", "validatorUrl": None})
# A key for no role: an operation that forgets to say who may call it is open to nobody.
api = NinjaAPI(title="AdSteward", version="1", urls_namespace="api", auth=Key(), parser=StorableParser(), docs=DOCS)

for error in REFUSABLE:
    api.add_exception_handler(error, refuse)  # type: ignore[arg-type]

# First, since it adds operations to the routers of accounts and ads.
api.add_router("", "apps.erasure.api.router")
api.add_router("", "apps.accounts.api.router")
api.add_router("", "apps.jobs.api.router")
api.add_router("", "apps.search.api.router")
api.add_router("", "apps.ads.api.router")
api.add_router("", "apps.agents.api.router")
api.add_router("", "apps.knowledge.api.router")
api.add_router("", "apps.knowledge.glossary.api.router")
api.add_router("", "apps.chat.api.router")
# /traces/retention comes before /traces/{trace_id}.
api.add_router("", "apps.traces.retention.api.router")
api.add_router("", "apps.traces.api.router")
api.add_router("", "apps.ads.synonyms.api.router")
# /tools/recall and /tools/imports come before /tools/{name}.
api.add_router("", "apps.tools.recall.api.router")
api.add_router("", "apps.tools.providers.api.router")
api.add_router("", "apps.tools.samples.api.router")
api.add_router("", "apps.tools.api.console.router")
api.add_router("", "apps.tools.api.tools.router")
api.add_router("", "apps.tools.api.calls.router")
api.add_router("", "apps.releases.api.router")
api.add_router("", "apps.llm.api.router")
# /stories/evolve and /stories/candidates come before /stories/{name}.
api.add_router("", "apps.stories.evolution.api.router")
api.add_router("", "apps.agents.console.api.router")
api.add_router("", "apps.agents.memory.api.router")
api.add_router("", "apps.agents.defined.api.router")
api.add_router("", "apps.advisor.advice.api.router")
api.add_router("", "apps.advisor.copy.api.router")
api.add_router("", "apps.advisor.briefings.api.router")
api.add_router("", "apps.outbox.api.router")
api.add_router("", "apps.advisor.inspection.api.router")
# The other routes under /stories come before /stories/{name}.
api.add_router("", "apps.stories.console.api.router")
api.add_router("", "apps.stories.upkeep.api.router")
# The other routes under /cards/scenes come before /cards/scenes/{name}.
api.add_router("", "apps.scenes.writing.api.router")
api.add_router("", "apps.scenes.api.renders.router")
api.add_router("", "apps.scenes.api.versions.router")
api.add_router("", "apps.scenes.api.scenes.router")
api.add_router("", "apps.scenes.console.api.router")
api.add_router("", "apps.tickets.api.router")
api.add_router("", "apps.evaluation.datasets.api.router")
api.add_router("", "apps.evaluation.cases.api.router")
api.add_router("", "apps.evaluation.labels.api.router")
api.add_router("", "apps.evaluation.runs.api.router")
api.add_router("", "apps.overview.api.router")
