from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.core import menu


class AgentsConfig(AppConfig):
    name = "apps.agents"

    def ready(self) -> None:
        from apps.accounts import notices
        from apps.agents.console.gate import pins_of
        from apps.agents.controller import Agent, register
        from apps.agents.data import agent as data
        from apps.agents.defined.running import as_tool
        from apps.agents.knowledge import writing as knowledge
        from apps.agents.languages import language_of
        from apps.agents.memory import agent as memory
        from apps.agents.parts import understanding
        from apps.agents.tools import agent as tools
        from apps.tools import usage
        from apps.tools.agents import CONTROLLER, DATA, KNOWLEDGE
        from apps.tools.kinds import agent as agent_kind

        menu.add(pgettext_lazy("menu", "Assistant"), "assistant:edit", "chat", menu.Section.SETTINGS, order=1)
        usage.FINDERS.append(pins_of)
        menu.add(_("Agents"), "agents:list", "members", order=45)
        menu.adopt("memory", "chat:home")
        agent_kind.run = as_tool
        notices.language_of = language_of
        register(
            Agent(
                "memory",
                rank=5,
                tag=CONTROLLER,
                run=memory.answer,
                understands=memory.understands,
                is_selective=True,
                label=_("Memory agent"),
                description=_("Remembers and forgets a member's preferences, such as a target ROI."),
            )
        )
        register(
            Agent(
                "data",
                rank=10,
                tag=DATA,
                run=data.answer,
                understands=understanding.by_data,
                overlooks=understanding.data_overlooks,
                label=_("Data agent"),
                description=_("Totals, rankings, trends and comparisons from the ad account's reports."),
            )
        )
        register(
            Agent(
                "tools",
                rank=15,
                tag=CONTROLLER,
                run=tools.answer,
                takes_actions=True,
                by_likeness=True,
                understands=understanding.by_tools,
                label=_("Tool agent"),
                description=_("Runs the tool, or asks the agent of yours, that a question clearly means."),
            )
        )
        register(
            Agent(
                "knowledge",
                rank=20,
                tag=KNOWLEDGE,
                run=knowledge.answer,
                by_likeness=True,
                understands=understanding.by_knowledge,
                label=_("Knowledge agent"),
                description=_("Answers from the knowledge base, and cites its passages."),
            )
        )
