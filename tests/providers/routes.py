from django.core.files.uploadedfile import SimpleUploadedFile

from apps.tools.providers.actions import add_provider
from apps.tools.providers.models import Provider
from tests.routes import OPERATORS, Route


def upload(owner):
    return {"file": SimpleUploadedFile("shop.json", b"{}")}


def provider(owner):
    return {"provider_id": add_provider(owner, Provider.Kind.OPENAPI, **upload(owner)).pk}


ROUTES = {
    "providers:list": Route(OPERATORS),
    "providers:new": Route(OPERATORS),
    "providers:provider": Route(OPERATORS, provider),
    "providers:edit": Route(OPERATORS, provider),
    "providers:refresh": Route(OPERATORS, provider),
    "providers:import": Route(OPERATORS, provider),
    "providers:publish": Route(OPERATORS, provider),
    "providers:delete": Route(OPERATORS, provider),
    "POST /tools/imports": Route(OPERATORS, data=upload),
    "GET /tool-providers": Route(OPERATORS),
    "POST /tool-providers": Route(OPERATORS, data={"kind": "mcp", "url": "https://shop.example/mcp"}),
    "POST /tool-providers/files": Route(OPERATORS, data=upload),
    "GET /tool-providers/{provider_id}": Route(OPERATORS, provider),
    "PATCH /tool-providers/{provider_id}": Route(OPERATORS, provider, data={"name": "Shop"}),
    "DELETE /tool-providers/{provider_id}": Route(OPERATORS, provider),
    "POST /tool-providers/{provider_id}/refresh": Route(OPERATORS, provider),
    "POST /tool-providers/{provider_id}/file": Route(OPERATORS, provider, data=upload),
    "GET /tool-providers/{provider_id}/operations": Route(OPERATORS, provider),
    "POST /tool-providers/{provider_id}/imports": Route(OPERATORS, provider, data={}),
    "POST /tool-providers/{provider_id}/publish": Route(OPERATORS, provider, data={}),
}
