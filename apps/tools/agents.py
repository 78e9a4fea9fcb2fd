"""The agents that tools can be granted to, by the tag of each."""

from django.utils.translation import gettext_lazy as _

CONTROLLER, DATA, KNOWLEDGE = "controller_agent", "data_agent", "knowledge_agent"
ADVISOR, STORY = "advisor_agent", "story"
AGENTS = {
    CONTROLLER: _("Chat"),
    DATA: _("Data agent"),
    KNOWLEDGE: _("Knowledge agent"),
    ADVISOR: _("Advisor"),
    STORY: _("Stories"),
}
