"""Keeps a preference that the user stated in passing."""

import re
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from apps.agents.memory import actions
from apps.agents.memory.models import LONGEST
from apps.agents.memory.wishes import QUESTION
from apps.agents.policy.choices import ability
from apps.agents.policy.run import Run
from apps.cards.blocks import Text
from apps.core.errors import Problem

# A question with none of these states no preference, and is spared the tool's tokens.
CUES = re.compile(
    r"\b(?:remember|forget|in mind|prefer\w*|always|never|usually|from now on|in (?:the )?future|target|goal|call me"
    r"|(?:i|we) (?:only|like|sell|care|don't|do not)|(?:my|our) [\w ]{1,30} (?:is|are))\b"
    r"|[记記][住下着得一]|别忘|以后|今后|往后|每次|总是|一律|通常|偏好|喜欢|习惯|目标|叫我|我们?(?:只|主要|是做|的.{1,12}是)",
    re.IGNORECASE,
)
CLAUSE = re.compile(r".+?(?:[，;；。!！?？\n]|[,.](?!\d)|\Z)", re.DOTALL)


@ability(gettext_lazy("Remembering"), lambda run: CUES.search(run.request.turn.input), is_source=False)
def remember(run: Run, quote: Annotated[str, Field(pattern=r"\w", max_length=LONGEST)]) -> str:
    """Keep a lasting preference for later conversations. `quote` is the user's exact words in this question."""
    run.request.context.require_writable()
    said = run.request.turn.input
    words = r"\s+".join(map(re.escape, quote.split()))
    if not (found := re.search(words, said, re.IGNORECASE)):
        raise Problem("Only the user's own words can be kept. Quote them exactly.")
    # Whole clauses, or "never raise bids" could be kept as "raise bids".
    clauses = [each[0] for each in CLAUSE.finditer(said) if each.start() < found.end() and each.end() > found.start()]
    if QUESTION.search(text := "".join(clauses).strip()):
        raise Problem("That is a question, and no preference.")
    for memory in actions.remember_all(run.request.context.member, text):
        note = Text(text=_("I will remember: %(text)s") % {"text": memory.text}, tone="note")
        run.evidence.append(note)
        run.findings.append(note)
    return "Kept."
