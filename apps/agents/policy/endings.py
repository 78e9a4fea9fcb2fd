"""How a run of the policy ends."""

from dataclasses import replace

from django.utils.translation import gettext as _

from apps.agents.envelope import TEXT_SCHEMA, Reply, additional, ask_back, failure, success
from apps.agents.policy.run import Run
from apps.cards.blocks import Block, Text


def answered(run: Run, uncertain: bool = False) -> Reply:
    doubt = [Text(text=_("The model is not sure of this answer. Check it before you act."), tone="warning")]
    return concluded(run, [*run.speech.blocks, *(doubt if uncertain else [])], run.evidence, uncertain)


def summarised(run: Run, why: str) -> Reply:
    """What the tools gave, drawn by code, in place of words that cannot be shown."""
    if not run.findings:
        return ask_back(f"{why} {_('I found nothing that answers this.')}", [], *run.speech.blocks)
    said = Text(text=f"{why} {_('This is what the tools returned.')}", tone="note")
    return concluded(run, [*run.speech.blocks, said, *run.findings], [], uncertain=True)


def broken_off(run: Run, why: str) -> Reply:
    found = [Text(text=_("This is what the tools returned."), tone="note"), *run.findings] if run.findings else []
    return failure(why, *run.speech.blocks, *noted_once(found))


def noted_once(blocks: list[Block]) -> list[Block]:
    """Each result comes with the same notes, such as that the figures are simulated. The last is kept."""
    return [each for place, each in enumerate(blocks, 1) if not (isinstance(each, Text) and each in blocks[place:])]


def concluded(run: Run, words: list[Block], evidence: list[Block], uncertain: bool) -> Reply:
    words, evidence = noted_once(words), noted_once(evidence)
    text = additional(words).text
    output = {"text": text, "uncertain": uncertain, **({"citations": run.citations} if run.citations else {})}
    reply = success("answer" if run.citations else "text", output, TEXT_SCHEMA, [*words, *evidence])
    return replace(reply, variables=run.held)
