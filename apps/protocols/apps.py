from django.apps import AppConfig


class ProtocolsConfig(AppConfig):
    name = "apps.protocols"

    def ready(self) -> None:
        from apps.core.refusals import APIS
        from apps.protocols import errors

        APIS.update({"/ap/": errors.agent_protocol, "/v1/": errors.openai, "/mcp": errors.json_rpc})
