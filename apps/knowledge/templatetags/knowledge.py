from collections.abc import Iterator
from difflib import SequenceMatcher

from django import template
from django.utils.text import Truncator

from apps.knowledge.connectors.base import Connector
from apps.knowledge.models import Correction
from apps.knowledge.pipeline import render, sentences

register = template.Library()
register.filter("markdown", render)

KEPT_SHOWN, CHANGED_SHOWN = 80, 400  # characters


@register.filter
def fetches(connector: Connector) -> bool:
    """A template would call `listing`, and take the failed call for false."""
    return connector.listing is not None


@register.filter
def changes(correction: Correction) -> Iterator[tuple[str, str]]:
    """Its sentences in runs that are "kept", "del" or "ins"."""
    before = sentences(correction.original)
    after = [] if correction.offline else sentences(correction.text or correction.original)
    matcher = SequenceMatcher(None, [each.strip() for each in before], [each.strip() for each in after])
    for kind, start, end, first, last in matcher.get_opcodes():
        runs = {"kept": before[start:end]} if kind == "equal" else {"del": before[start:end], "ins": after[first:last]}
        for tag, run in runs.items():
            if run:
                yield tag, Truncator("".join(run)).chars(KEPT_SHOWN if tag == "kept" else CHANGED_SHOWN)
