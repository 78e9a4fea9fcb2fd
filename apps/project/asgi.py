"""The web process: Django for HTTP, the MCP server, and the chat's socket."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from apps.project.body_limit import MEGABYTE, BodyLimit
from apps.project.impatience import Impatient

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "apps.project.settings")
# This loads Django, which must come before any import of a model.
django_application = get_asgi_application()
with_mcp = import_string("apps.protocols.mcp.door.WithMcp")

application = ProtocolTypeRouter(
    {
        "http": BodyLimit(Impatient(with_mcp(django_application)), file_limit=200 * MEGABYTE),
        "lifespan": import_string("apps.project.lifespan.application"),
        "websocket": Impatient(import_string("apps.chat.routing.application")),
    }
)
