"""The parts' answers as one envelope and one card."""

from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from apps.agents.envelope import PartAnswer, Reply, additional
from apps.agents.parts.cutting import Cut
from apps.agents.parts.running import Outcome
from apps.cards.blocks import Block, Quote, Text
from apps.core.punctuation import semicolons
from apps.traces.recorder import Said, Steps, relayed

Answer = tuple[str, Reply]


def answers_of(outcomes: Sequence[Outcome]) -> list[Answer]:
    return [(each.part.text, each.reply) for each in outcomes]


def is_one_request(outcomes: Sequence[Outcome], is_overlooked: bool) -> bool:
    """Unless the asker announced another, these show that the cut was a mistake."""
    if any(each.part.cut == Cut.ANNOUNCED for each in outcomes[1:]) or waits(outcomes):
        return False
    # The grammar divides its own requests, and knows which clause narrows which.
    is_all_figures = all(each.reply.variables and each.reply.envelope.outputType == "table" for each in outcomes)
    # What it took for talk, and nobody else can answer, was talk: "are you there?"
    return is_all_figures or (is_overlooked and any(each.reply.envelope.status == "unsupported" for each in outcomes))


def waits(outcomes: Sequence[Outcome]) -> bool:
    return any(each.reply.envelope.outputType == "confirmation" for each in outcomes)


def can_stand(outcomes: Sequence[Outcome]) -> bool:
    """Unanswered words that were not plainly another request may have changed what the rest meant."""
    return waits(outcomes) or all(
        second.part.stands_apart or "unsupported" not in (first.reply.envelope.status, second.reply.envelope.status)
        for first, second in pairwise(outcomes)
    )


def merged(answers: Sequence[Answer]) -> Reply:
    """Its `output` is that of the first answered part, or of a write that waits. `parts` has them all."""
    envelopes = [reply.envelope for _text, reply in answers]
    lead = max(envelopes, key=lambda each: (each.outputType == "confirmation", each.status == "success"))
    parts = [
        PartAnswer(
            rawInput=text,
            rewriteInput=reply.envelope.additionalOutput.rewriteInput or text,
            status=reply.envelope.status,
            outputType=reply.envelope.outputType,
            output=reply.envelope.output,
        )
        for text, reply in answers
    ]
    said = additional(blocks_of(answers), semicolons(each.rewriteInput for each in parts))
    routes = {each.additionalOutput.route for each in envelopes}
    said.parts, said.route = parts, "policy" if "policy" in routes else "story" if "story" in routes else "workflow"
    envelope = lead.model_copy(update={"additionalOutput": said})
    if lead.outputType == "answer":
        cited = [one for each in envelopes if each.outputType == "answer" for one in each.output["citations"]]
        envelope.output = lead.output | {"citations": [one for at, one in enumerate(cited) if one not in cited[:at]]}
    return Reply(envelope, {name: held for _text, reply in answers for name, held in reply.variables.items()})


def blocks_of(answers: Sequence[Answer]) -> list[Block]:
    blocks: list[Block] = []
    for text, reply in answers:
        own = reply.envelope.additionalOutput.card.blocks
        heading = Text(text=text, tone="heading")
        if reply.envelope.status == "success":
            fresh = [each for each in own if not (isinstance(each, Quote) and each in blocks)]
            blocks += [heading, *(fresh or [Text(text=_("The passage above answers this."))])]
        else:
            # What an agent says of a question that is not its kind would only mislead.
            blocks += [heading, *own] if reply.claimed or reply.offers or reply.envelope.status == "failed" else ()
            blocks.append(Text(text=_("Not answered: “%(part)s”") % {"part": text}, tone="warning"))
    return blocks


def after(answers: Sequence[Answer], text: str, work: Steps[Reply]) -> Steps[Reply]:
    """Streams the last part's words, once the text that stands before them in the card has been said."""
    unsaid = iter([additional([*blocks_of(answers), Text(text=text, tone="heading")]).text + "\n"])
    return relayed(work, lambda said: Said(next(unsaid, "") + said.text))
