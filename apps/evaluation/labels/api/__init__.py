from ninja import Router

from apps.evaluation.labels.api import labels, queues, reviews

router = Router(tags=["labelling"])
for part in (labels, queues, reviews):
    router.add_router("/evaluation", part.router)
