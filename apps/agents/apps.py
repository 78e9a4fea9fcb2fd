from django.apps import AppConfig


class AgentsConfig(AppConfig):
    name = "apps.agents"

    def ready(self) -> None:
        from apps.agents.controller import Agent, register
        from apps.agents.data.agent import answer

        register(Agent("data", rank=10, run=answer))
