from apps.llm.models import Endpoint
from tests.routes import OPERATORS, Route

GIVEN = {"name": "Main", "base_url": "https://models.invalid/v1", "model": "main"}


def page(owner):
    """Its key cannot be read, so a connection test ends before it looks for the host."""
    return {"endpoint_id": Endpoint.objects.create(organisation=owner.organisation, sealed_key="?", **GIVEN).pk}


def operation(owner):
    return {"model_id": page(owner)["endpoint_id"]}


ROUTES = {
    **{f"llm:{name}": Route(OPERATORS) for name in ("list", "add", "usage")},
    **{f"llm:{name}": Route(OPERATORS, page) for name in ("edit", "test", "default", "delete")},
    **{f"GET /models{path}": Route(OPERATORS) for path in ("", "/presets", "/usage", "/budget")},
    "POST /models": Route(OPERATORS, data=GIVEN),
    "GET /models/{model_id}": Route(OPERATORS, operation),
    "PATCH /models/{model_id}": Route(OPERATORS, operation, data={"name": "Other"}),
    "DELETE /models/{model_id}": Route(OPERATORS, operation),
    "POST /models/{model_id}/default": Route(OPERATORS, operation),
    "POST /models/{model_id}/test": Route(OPERATORS, operation),
}
