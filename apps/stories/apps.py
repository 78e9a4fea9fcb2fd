from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class StoriesConfig(AppConfig):
    name = "apps.stories"

    def ready(self) -> None:
        from apps.agents.console.forms import SECTIONS, Section
        from apps.agents.console.gate import CHECKS
        from apps.agents.controller import register
        from apps.stories import canary as _canary  # noqa: F401
        from apps.stories import configuring
        from apps.stories.dispatch import agent, resuming
        from apps.stories.evolution.actions import evidence, follow_rating
        from apps.stories.upkeep import withdrawing as _receivers  # noqa: F401
        from apps.tools import direct, usage
        from apps.traces.actions import rated
        from apps.traces.retention.actions import KEEPERS

        register(agent.AGENT)
        SECTIONS["stories"] = Section(_("Stories"), configuring.StoriesForm)
        CHECKS.append(configuring.check)
        usage.FINDERS.append(configuring.stories_that_call)
        direct.RESUMERS.append(resuming.confirm_directly)
        menu.add(_("Stories"), "stories:list", icon="story", order=42)
        KEEPERS.append(evidence)
        rated.connect(follow_rating)
