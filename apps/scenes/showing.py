"""A tool's result as the card of its scene, in a turn."""

import logging

from django.db import Error
from django.utils.translation import gettext as _
from pydantic import JsonValue, ValidationError

from apps.cards.blocks import Block
from apps.releases.models import Version
from apps.scenes.live import of_tool
from apps.scenes.recording import Whose
from apps.scenes.rendering import render
from apps.tools.tool import Context, Tool
from apps.traces.models import Step
from apps.traces.recorder import Recorder

logger = logging.getLogger(__name__)


def scene_blocks(tool: Tool, output: JsonValue, context: Context, recorder: Recorder) -> list[Block]:
    """There are none when the tool has no scene or the scene fails, and the caller then draws its default."""
    try:
        live = of_tool(context.member.organisation_id, tool.name)
    except (Error, ValidationError, Version.DoesNotExist):
        logger.warning("The scene of %s could not be read.", tool.name, exc_info=True)
        return []
    if not (live and live.stable and live.stable.program.sort.is_drawn):
        return []
    with recorder.step(Step.Kind.GUARD, f"scene:{live.name}", _("Drawing the card"), None) as step:
        rendered = render(live, output, context.member.id, Whose(context.member.id, context.account_id))
        served = rendered.served
        step.output = {
            "version": served.version.number if served else None,
            "transform": served.result.transform if served else None,
            "fallback": rendered.fallback,
            "failures": [
                {"version": each.version.number, "cause": each.result.failure.cause.value}
                for each in rendered.attempts
                if each.result.failure
            ],
        }
    if not served:
        return []
    recorder.versions[step.name] = served.version.number
    return served.result.blocks
