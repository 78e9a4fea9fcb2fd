from django.urls import include, path

from apps.project.api import api
from apps.project.monitoring.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", api.urls),
    path("", include("apps.protocols.urls")),
    path("", include("apps.accounts.urls")),
    path("", include("apps.erasure.urls")),
    path("chat/", include("apps.chat.urls")),
    path("traces/", include("apps.traces.urls")),
    path("synonyms/", include("apps.ads.synonyms.urls")),
    path("restricted-words/", include("apps.advisor.copy.urls")),
    path("search/", include("apps.search.urls")),
    path("tools/", include("apps.tools.recall.urls")),
    path("tools/", include("apps.tools.providers.urls")),
    path("tools/", include("apps.tools.samples.urls")),
    path("tools/", include("apps.tools.urls")),
    path("stories/", include("apps.stories.console.urls")),
    path("stories/", include("apps.stories.upkeep.urls")),
    path("cards/", include("apps.scenes.writing.urls")),
    path("releases/", include("apps.releases.urls")),
    path("cards/", include("apps.scenes.console.urls")),
    path("models/", include("apps.llm.urls")),
    path("assistant/", include("apps.agents.console.urls")),
    path("memory/", include("apps.agents.memory.urls")),
    path("agents/", include("apps.agents.defined.urls")),
    path("help/", include("apps.advisor.advice.urls")),
    path("briefings/", include("apps.advisor.briefings.urls")),
    path("channels/", include("apps.outbox.urls")),
    path("findings/", include("apps.advisor.inspection.urls")),
    path("stories/candidates/", include("apps.stories.evolution.urls")),
    path("evaluation/datasets/", include("apps.evaluation.datasets.urls")),
    path("evaluation/cases/", include("apps.evaluation.cases.urls")),
    path("tickets/", include("apps.tickets.console.urls")),
    path("evaluation/labelling/", include("apps.evaluation.labels.urls")),
    path("evaluation/", include("apps.evaluation.runs.urls")),
    path("jobs/", include("apps.jobs.urls")),
    path("ads/", include("apps.ads.urls")),
    path("knowledge/glossary/", include("apps.knowledge.glossary.urls")),
    path("knowledge/", include("apps.knowledge.urls")),
]

handler400 = handler403 = handler404 = "apps.core.refusals.refuse"
handler500 = "apps.core.refusals.server_error"
