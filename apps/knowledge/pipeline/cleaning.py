"""The cleaning rules. A rule is a function from text to text under `@rule`, and never sees code."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.core.text import storable
from apps.knowledge.pipeline.blocks import blocks
from apps.knowledge.pipeline.characters import ordinary
from apps.knowledge.pipeline.prose import LINK

Cleaner = Callable[[str], str]


class Rule(NamedTuple):
    label: StrOrPromise
    function: Cleaner


# Rules run in the order in which they are defined.
RULES: dict[str, Rule] = {}

# Code is set aside while the rules run. Its number stands in for it, between two of Unicode's noncharacters.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
INLINE_CODE = re.compile(r"(?<!`)(`{1,2})(?!`)(?:[^`\n]|(?!\1)`){1,1000}+\1")
INDENTED_CODE = re.compile(r"(?:(?: {4}|\t)[ \t]*+(?![-*+] |\d+\. )[!-~].*+\n?)++")

COMMENT = re.compile(r"<!--(?:(?!<!--|-->).)*+-->", re.DOTALL)
HTML_TABLE = re.compile(r"(?<!\\)<table\b(?:(?!</?table\b).)*+</table>", re.DOTALL | re.IGNORECASE)
STYLING = re.compile(r"(?<!\\)</?(?:font|span|div|center|u|img|a(?= name=))(?:\s[^<>]*+)?/?>(?:(?<=\">)</a>)?", re.I)
URL = re.compile(r"<https?://[^\s<>]++>|(?:https?://|(?<![\w.@-])www\.)[\w\-.~:/?#@!$&+,;=%]*[\w/=#]", re.ASCII | re.I)
EMAIL = re.compile(r"<?(?:mailto:)?(?<![\w.+-])[\w.+-]++@(?:[\w-]++\.)+(?!png|jpg)[A-Za-z]{2,}>?", re.ASCII)
INVISIBLE = re.compile(
    r"[\x01-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ue000-\uf8ff\ufffd]"
)
COLOUR = re.compile(r"\x1b\[[\d;]*m")
# Ticks, crosses, stars, arrows and coloured dots say something, and are not among these.
EMOJI = re.compile(r"(?:(?![🔴🔵🟠-🟫])[\U0001f300-\U0001faff✨❤][\ufe0f\u200d]*+)++")
ORNAMENT = re.compile(r"^[ \t]*+[─━═_~•·◆◇■□●○※☆＝－—]{6,}+[ \t]*+$", re.MULTILINE)
LEADER = re.compile(r"[.·]{7,}|…{3,}")


def rule(label: StrOrPromise) -> Callable[[Cleaner], Cleaner]:
    def register(function: Cleaner) -> Cleaner:
        RULES[function.__name__] = Rule(label, function)
        return function

    return register


def apply_rules(text: str, names: Collection[str]) -> str:
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", storable(text)).replace(OPEN, "").replace(CLOSE, "")
    code: list[str] = []

    def set_aside(source: str) -> str:
        code.append(source)
        return f"{OPEN}{len(code) - 1}{CLOSE}"

    parts, done = [], 0
    for block in blocks(text):
        source = text[block.start : block.end]
        is_code = block.kind == "code" or INDENTED_CODE.fullmatch(source)
        parts.append(text[done : block.start])
        parts.append(set_aside(source) if is_code else INLINE_CODE.sub(lambda match: set_aside(match[0]), source))
        done = block.end
    text = "".join(parts) + text[done:]
    for name, each in RULES.items():
        if name in names:
            text = each.function(text)
    return re.sub(rf"{OPEN}(\d+){CLOSE}", lambda match: code[int(match[1])], text)


@rule(_("Pictures and leftover HTML"))
def markup(text: str) -> str:
    def table(match: re.Match[str]) -> str:
        from apps.knowledge.files.pages import fragment_to_markdown

        return f"\n\n{fragment_to_markdown(match[0])}\n\n"

    def picture(match: re.Match[str]) -> str:
        if not match[0].startswith("!"):
            return match[0]
        return "" if re.search(r"\.(png|jpe?g|gif|webp|svg)$", match[1], re.IGNORECASE) else match[1]

    return LINK.sub(picture, STYLING.sub("", HTML_TABLE.sub(table, COMMENT.sub("", text))))


@rule(_("Links"))
def links(text: str) -> str:
    return URL.sub("", LINK.sub(r"\1", text))


@rule(_("E-mail addresses"))
def emails(text: str) -> str:
    return EMAIL.sub("", text)


@rule(_("Special symbols"))
def symbols(text: str) -> str:
    text = LEADER.sub(" ", ORNAMENT.sub("", INVISIBLE.sub("", COLOUR.sub("", ordinary(text)))))
    # In a table, a picture may be the whole value of a cell. Between two figures, it keeps them apart.
    return "\n".join(line if "|" in line else EMOJI.sub(gap, line) for line in text.split("\n"))


def gap(match: re.Match[str]) -> str:
    around = match.string[match.start() - 1 : match.start()] + match.string[match.end() : match.end() + 1]
    return " " if len(around) == 2 and around.isascii() and around.isalnum() else ""


@rule(_("Extra white space"))
def spaces(text: str) -> str:
    """The indent of a line stays, since it nests lists."""
    lines = (line.rstrip().lstrip("\u3000\xa0") for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<=\S)[^\S\n]+", " ", "\n".join(lines))).strip("\n")
