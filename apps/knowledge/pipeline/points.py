"""Knowledge points in running text: questions that are marked as such, and what follows each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from apps.knowledge.pipeline.blocks import blocks
from apps.knowledge.pipeline.prose import plain
from apps.knowledge.pipeline.question_tables import Point

MAX_QUESTION = 200
NUMBER = r"(?:\d{1,3}(?:\.\d{1,3})*+(?:\\?[.)、．）](?!\d)|(?<=\.\d) )|[（(][\d一二三四五六七八九十]{1,3}[)）]|[一二三四五六七八九十]{1,3}、)"  # noqa: E501
NUMBERED = re.compile(rf"(?:[-*+] )?{NUMBER}\s*")
ASKS = re.compile(
    r"(?:[-*+] )?(?:(?:Q|Question|问题?|問題?|提问) ?[\d一二三四五六七八九十]{0,3} ?[:：]"
    r"|Q\d{1,3}[.、]|Q\. |【问题?】)\s*",
    re.I,
)
ANSWER_MARK = r"(\*\*)?(?:(?:A|Answer|答案?|回答|解答) ?\d{0,3}(?:\*\*)? ?[:：]|【答案?】)(?(1)(?:\*\*)?)[ \t]*"
ANSWERS = re.compile(rf"\s*+(?:[-*+>] )?{ANSWER_MARK}", re.IGNORECASE)
ANSWERS_INLINE = re.compile(rf"(?<=[？?。\s*]){ANSWER_MARK}")
BOLD = re.compile(rf"\s*+(?:[-*+] |{NUMBER}\s*)?\*\*[^*]++\*\*")
INTERROGATIVE = re.compile(
    r"[?？]$|^(?:how|what|why|when|where|which|who|can|does|is|are|should)\b[^.:]*$"
    r"|^[^。：:，]*(?:如何|怎么|怎样|什么|为何|是否|能否|哪些|哪里|多久|多少)[^。：:]*$|[吗呢]$",
    re.IGNORECASE,
)


class Asked(NamedTuple):
    question: str
    start: int
    # Where its answer begins.
    end: int
    # It says that it is a question, as with "Q:".
    marked: bool


def question_in(words: str) -> str:
    """The question that a heading or a line asks, without its number or mark. Blank if it asks none."""
    words = unnumbered(words)
    if mark := ASKS.match(words):
        return words[mark.end() :]
    return words if INTERROGATIVE.search(words) else ""


def unnumbered(words: str) -> str:
    number = NUMBERED.match(words)
    return words[number.end() :] or words if number else words


def unmarked(answer: str) -> str:
    mark = ANSWERS.match(answer)
    return (answer[mark.end() :] if mark else answer).strip()


def text_points(text: str, *, marked_only: bool) -> Iterator[Point]:
    """All of the text, in order. Under a heading that asks, other questions are part of the answer unless marked."""
    found = list(questions(text))
    if marked_only or any(asked.marked for asked in found):
        found = [asked for asked in found if asked.marked]
    done, waiting = 0, list[Asked]()
    for number, asked in enumerate(found):
        end = found[number + 1].start if number + 1 < len(found) else len(text)
        waiting = [*waiting[-20:], asked] if asked.marked else [asked]
        answer = unmarked(text[asked.end : end])
        if not any(character.isalnum() for character in answer):
            continue
        # Questions in a row, unmarked, are a checklist or a table of contents.
        if not asked.marked and number and not text[found[number - 1].end : asked.start].strip():
            continue
        yield Point([], text[done : waiting[0].start])
        yield Point(list(dict.fromkeys(each.question for each in waiting)), answer)
        done, waiting = end, []
    yield Point([], text[done:])


def questions(text: str) -> Iterator[Asked]:
    for block in blocks(text):
        if block.kind != "text":
            continue
        start, lines = block.start, text[block.start : block.end].split("\n")
        for number, line in enumerate(lines):
            answered = bool(ANSWERS.match(text, start + len(line)))
            if asked := question_at(line, start, opens=number == 0, answered=answered):
                yield asked
            start += len(line) + 1


def question_at(line: str, start: int, *, opens: bool, answered: bool) -> Asked | None:
    head = line[: MAX_QUESTION * 2]
    if ANSWERS.match(head):
        return None
    inline, bold = ANSWERS_INLINE.search(head), BOLD.match(head)
    if inline:
        end = inline.start()
    elif bold and question_in(plain(bold[0])):
        end = bold.end()
    else:
        end = len(line)
    words = plain(line[:end]) if end <= len(head) else ""
    question, marked = question_in(words), bool(ASKS.match(unnumbered(words)))
    if not question or len(question) > MAX_QUESTION:
        return None
    stands_out = (bold and end == bold.end()) or NUMBERED.match(words) or (opens and words.endswith(("?", "？")))
    if marked or answered or inline or (stands_out and not re.search(r"。|\. [A-Z]", question)):
        return Asked(question, start, start + end, marked or answered or bool(inline))
    return None
