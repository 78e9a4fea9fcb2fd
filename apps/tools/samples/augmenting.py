"""New samples from seeds. They wait for approval."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.tools.models import Registration, Sample
from apps.tools.registry import tool_at
from apps.tools.samples.actions import add_samples
from apps.tools.samples.models import MAX_TEXT, RejectedSample
from apps.tools.samples.questions import key_of
from apps.tools.samples.variation.generating import vary
from apps.tools.tool import Tool

# From a tool and some questions, up to so many others that ask for the same kind of thing.
Generator = Callable[[Tool, Sequence[str], int], list[str]]

MAX_COUNT = 200
ROUNDS = 4


def augment(by: Member, tool: Registration, count: int, seed_ids: Sequence[UUID] = ()) -> list[Sample]:
    """Up to `count`, of the seeds' kind. By default the seeds are the approved positive samples."""
    if not (seeds := seeds_of(tool, seed_ids)):
        raise Problem(_("Add a positive sample first, to generate others from."))
    texts = new_questions(vary, tool, [seed.text for seed in seeds], count)
    return add_samples(by, tool, Sample.Kind(seeds[0].kind), texts, Sample.Origin.VARIED)


def seeds_of(tool: Registration, ids: Sequence[UUID]) -> list[Sample]:
    seeds = list(
        tool.samples.filter(id__in=ids) if ids else tool.samples.filter(kind=Sample.Kind.POSITIVE, approved=True)
    )
    if len(seeds) < len(set(ids)):
        raise Problem(_("One of the seeds is not a sample of %(tool)s.") % {"tool": tool.name})
    for seed in seeds:
        if seed.kind == Sample.Kind.EVALUATION:
            raise Problem(_("“%(text)s” is an evaluation sample, and recall must not learn from it.") % {"text": seed})
        if not seed.approved:
            raise Problem(_("Approve “%(text)s” before generating from it.") % {"text": seed})
    if len({seed.kind for seed in seeds}) > 1:
        raise Problem(_("The seeds must be all positive or all negative."))
    return seeds


def new_questions(generate: Generator, tool: Registration, seeds: Sequence[str], count: int) -> list[str]:
    found: dict[UUID, str] = {}
    described = tool_at(tool)
    for _round in range(ROUNDS):
        found |= unknown_among(tool, generate(described, seeds, count))
        if len(found) >= count:
            break
    return list(found.values())[:count]


def unknown_among(tool: Registration, texts: Sequence[str]) -> dict[UUID, str]:
    """None that any tool has: it could be an evaluation sample, or would set two tools against each other."""
    offered = {key_of(text): text for text in texts if len(text) <= MAX_TEXT}
    known = {
        *Sample.objects.filter(key__in=offered).values_list("key", flat=True),
        *RejectedSample.objects.filter(tool=tool, key__in=offered).values_list("key", flat=True),
    }
    return {key: text for key, text in offered.items() if key not in known}
