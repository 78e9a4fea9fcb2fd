"""New samples by a model. They wait for approval, like those made by variation."""

import random
from collections.abc import Sequence
from itertools import accumulate

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.accounts.models import Member, Organisation
from apps.core.errors import Problem
from apps.core.text import width
from apps.jobs.registry import Result
from apps.jobs.run import Run
from apps.llm import chores
from apps.tools.models import Registration, Sample
from apps.tools.registry import tool_at
from apps.tools.samples.actions import add_samples
from apps.tools.samples.augmenting import unknown_among

A_CALL = 25
# The room in a prompt for the seeds, and again for what was made before, in Latin letters.
SHOWN_WIDTH = 1000
# After so many answers that bring nothing new, the model has run out.
PATIENCE = 2


def compose(run: Run, by: Member | Organisation, tool: Registration, seeds: Sequence[Sample], count: int) -> Result:
    """Each answer is stored as it comes, so a model that fails midway loses none of the earlier ones."""
    kind, described = Sample.Kind(seeds[0].kind) if seeds else Sample.Kind.POSITIVE, tool_at(tool)
    about: JsonValue = {"name": described.name, "description": described.description or str(described.label)}
    made = barren = 0
    why = _("The model wrote no question that is new. Add samples with other wording, or try again.")
    while made < count and barren < PATIENCE:
        run.progress(made / count, _("Asking the model"))
        earlier = tool.samples.filter(kind=kind, approved=False).order_by("-created_at")
        material: dict[str, JsonValue] = {
            "kind": kind.value,
            "count": min(count - made, A_CALL),
            "tool": about,
            "seeds": fitting([seed.text for seed in random.sample(seeds, len(seeds))]),
            "avoid": fitting(list(earlier.values_list("text", flat=True)[:100])),
            "parameters": described.parameters,
        }
        try:
            items = chores.listed(tool.organisation_id, "samples", material)
        except chores.Unreadable as problem:
            items, why = [], str(problem)
            run.log(why)
        texts = unknown_among(tool, [each for each in items if isinstance(each, str) and any(map(str.isalnum, each))])
        with run.transaction():
            added = add_samples(by, tool, kind, list(texts.values())[: count - made], Sample.Origin.MODEL)
        made, barren = made + len(added), barren + (not added)
    if not made:
        raise Problem(why)
    return {"count": made}


def fitting(texts: list[str]) -> list[JsonValue]:
    """The first of them, and at least one."""
    sizes = accumulate(map(width, texts), initial=0)
    return [text for text, before in zip(texts, sizes, strict=False) if before < SHOWN_WIDTH]
