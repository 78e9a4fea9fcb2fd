"""Earlier turns: the recent ones as they were said, the old as a summary, and their steps as a list."""

import re
from collections.abc import Iterable, Sequence

from pydantic import JsonValue

from apps.configuration.settings import Settings
from apps.llm.context.errands import by_small_model
from apps.llm.context.situation import Exchange, PastStep
from apps.llm.context.sizes import clip, cut, leading, size, written
from apps.llm.messages import Message
from apps.traces.models import Step
from apps.traces.recorder import Recorder

# In tokens.
SUMMARY, QUESTION, ANSWER, ARGUMENTS = 400, 200, 250, 50
GIST = 80  # characters
SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[.!?])\s|\n")
FIGURE = re.compile(r"\d+(?:[.,]\d+)*[%％万亿]?")


def summary_of(settings: Settings, exchanges: Sequence[Exchange], recorder: Recorder, earlier: Iterable[Step]) -> str:
    if not exchanges:
        return ""
    return (settings.models.small and summary_by_model(settings, exchanges, recorder, earlier)) or summary_in_code(
        exchanges
    )


def summary_in_code(exchanges: Sequence[Exchange]) -> str:
    """Each question with the first sentence of its answer, which is the conclusion. The latest are kept."""
    lines = [
        f"{cut(' '.join(each.question.split()), GIST)} → {cut(SENTENCE_END.split(each.answer.strip())[0], GIST)}"
        for each in reversed(exchanges)
    ]
    return "\n".join(reversed(leading(lines, SUMMARY)))


def summary_by_model(
    settings: Settings, exchanges: Sequence[Exchange], recorder: Recorder, earlier: Iterable[Step]
) -> str:
    """Blank unless all its figures are the conversation's own, since it may be quoted as they may."""
    share = min(ANSWER, settings.policy.prompt_tokens / len(exchanges) / 3)
    turns: list[JsonValue] = [
        {"question": clip(each.question, share), "answer": clip(each.answer, share)} for each in exchanges
    ]
    summary = by_small_model(settings, "summary", {"turns": turns}, recorder, earlier).strip()
    known = {figure for each in exchanges for figure in FIGURE.findall(f"{each.question} {each.answer}")}
    return clip(summary, SUMMARY) if known.issuperset(FIGURE.findall(summary)) else ""


def recent(exchanges: Sequence[Exchange], tokens: float, dropped: list[str]) -> list[Message]:
    messages: list[Message] = []
    shortened = 0
    for each in reversed(exchanges):
        question, answer = clip(each.question, min(QUESTION, tokens / 3)), clip(each.answer, min(ANSWER, tokens / 2))
        pair: list[Message] = [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
        if (tokens := tokens - size(pair)) < 0:
            break
        messages[:0] = pair
        shortened += (question, answer) != (each.question, each.answer)
    if shortened:
        dropped.append(f"the ends of {shortened} earlier turns")
    if left_out := len(exchanges) - len(messages) // 2:
        dropped.append(f"{left_out} earlier turns")
    return messages


def listed(steps: Sequence[PastStep], tokens: float, dropped: list[str]) -> list[str]:
    lines = [
        f"{each.tool} {clip(written(each.arguments), ARGUMENTS)} → {each.variable} {each.shape}".strip()
        for each in reversed(steps)
    ]
    if len(kept := leading(lines, tokens)) < len(lines):
        dropped.append(f"{len(lines) - len(kept)} steps of earlier turns")
    return kept[::-1]
