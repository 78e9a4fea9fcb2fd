from datetime import time
from typing import Annotated

from django.utils.translation import get_language, gettext_lazy
from pydantic import BaseModel, Field

from apps.advisor.advice.figures import chosen
from apps.advisor.briefings import actions
from apps.advisor.briefings.digest import Digest, Edition
from apps.advisor.briefings.gathering import DAY, gather
from apps.advisor.briefings.models import Kind
from apps.tools.agents import ADVISOR
from apps.tools.tool import Context, built_in

BRIEF, SCHEDULE = "brief_account", "schedule_briefing"


class Scheduled(BaseModel):
    when: str
    paused: bool
    url: str


@built_in(BRIEF, gettext_lazy("Writing the briefing"), tags=[ADVISOR], title=gettext_lazy("Account briefing"))
def brief_account(
    context: Context, kind: Edition = "morning", days_ago: Annotated[int, Field(ge=0, le=366)] = 0
) -> Digest:
    """The ad account's morning, evening or weekly briefing: key figures, movers and open findings."""
    return gather(context.member, chosen(context), kind, context.today - days_ago * DAY)


@built_in(
    SCHEDULE, gettext_lazy("Setting the briefing's hour"), tags=[ADVISOR], title=gettext_lazy("Briefing schedule")
)
def schedule_briefing(
    context: Context,
    kind: Edition,
    at: time | None = None,
    weekday: Annotated[int, Field(ge=0, le=6)] | None = None,
    paused: bool = False,
) -> Scheduled:
    """Start, move or pause the asker's own morning, evening or weekly briefing. Monday is weekday 0."""
    context.require_writable()
    change = actions.Change(at=at, weekday=weekday, paused=paused, language=get_language())
    saved = actions.subscribe(context.member, chosen(context), Kind(kind), change)
    return Scheduled(when=saved.when, paused=saved.paused, url=saved.get_absolute_url())
