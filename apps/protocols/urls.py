from django.urls import path

from apps.protocols.agent.api import api as agent_protocol
from apps.protocols.completions.api import api as completions

urlpatterns = [
    path("ap/v1/agent/", agent_protocol.urls),
    path("v1/", completions.urls),
]
