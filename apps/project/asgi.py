"""The web process: Django for HTTP, the MCP server, and the chat's socket."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from apps.project.body_limit import MAX_UPLOAD, BodyLimit
from apps.project.impatience import Impatient
from apps.project.shield import Shield

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "apps.project.settings")
# This loads Django, which must come before any import of a model.
django_application = get_asgi_application()
django_application.request_class = import_string("apps.project.monitoring.door.NotedRequest")
monitored = import_string("apps.project.monitoring.door.Monitored")
with_mcp = import_string("apps.protocols.mcp.door.WithMcp")

router = ProtocolTypeRouter(
    {
        "http": BodyLimit(Impatient(with_mcp(django_application)), file_limit=MAX_UPLOAD),
        "lifespan": import_string("apps.project.lifespan.application"),
        "websocket": Impatient(import_string("apps.chat.routing.application")),
    }
)
application = Shield(monitored(router))
