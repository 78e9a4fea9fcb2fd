from django.apps import AppConfig


class AgentsConfig(AppConfig):
    name = "apps.agents"

    def ready(self) -> None:
        from apps.agents.controller import Agent, register
        from apps.agents.data import agent as data
        from apps.agents.knowledge import agent as knowledge

        register(Agent("data", rank=10, run=data.answer))
        register(Agent("knowledge", rank=20, run=knowledge.answer))
