from django.apps import AppConfig


class AgentsConfig(AppConfig):
    name = "apps.agents"

    def ready(self) -> None:
        from apps.agents.controller import Agent, register
        from apps.agents.data import agent as data
        from apps.agents.knowledge import writing as knowledge
        from apps.agents.tools import agent as tools
        from apps.tools.agents import CONTROLLER, DATA, KNOWLEDGE

        register(Agent("data", rank=10, tag=DATA, run=data.answer))
        register(Agent("tools", rank=15, tag=CONTROLLER, run=tools.answer, takes_actions=True))
        register(Agent("knowledge", rank=20, tag=KNOWLEDGE, run=knowledge.answer))
