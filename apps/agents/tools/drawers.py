"""How a tool's output is drawn in a story's reply. An app adds to `DRAWERS` in `AppConfig.ready`."""

from collections.abc import Callable
from typing import Any

from pydantic import JsonValue

from apps.ads.language.setting import Ask
from apps.ads.query.result import Result
from apps.ads.tools import QUERY_TOOL, account_in
from apps.agents.data.card import blocks_for
from apps.agents.envelope import OutputType
from apps.agents.knowledge.agent import quotes_of
from apps.cards.blocks import Block, Buttons, Chips
from apps.cards.default import default_blocks
from apps.knowledge.tools import SEARCH_TOOL, Searched
from apps.scenes.showing import scene_blocks
from apps.tools.tool import Context, Tool
from apps.traces.recorder import Recorder

Drawer = Callable[[JsonValue, Context], list[Block]]


def report(output: JsonValue, context: Context) -> list[Block]:
    """Without the ways to follow it up, as a story keeps no variable for them."""
    if not (account := account_in(context)):
        return default_blocks(output, {})
    result = Result.model_validate(output)
    blocks = blocks_for([(Ask("", result.query), result)], account, context.today)
    return [each for each in blocks if not isinstance(each, Buttons | Chips)]


def passages(output: JsonValue, _context: Context) -> list[Block]:
    found = Searched.model_validate(output)
    return quotes_of(found, found.cited)


DRAWERS: dict[str, Drawer] = {QUERY_TOOL: report, SEARCH_TOOL: passages}
# A story that shows one of these tools' cards answers with that tool's `outputType`, `output` and `outputSchema`.
ENVELOPES: dict[str, Callable[[JsonValue], tuple[OutputType, Any, dict[str, Any]]]] = {}


def drawn(tool: Tool, output: JsonValue, context: Context, recorder: Recorder) -> list[Block]:
    if card := scene_blocks(tool, output, context, recorder):
        return card
    drawer = None if tool.version else DRAWERS.get(tool.name)
    return drawer(output, context) if drawer else default_blocks(output, tool.output)
