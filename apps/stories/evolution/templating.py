"""A confirmed answer as a template. Of the expressions that give a figure in one run, the others say which is meant."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, permutations
from typing import NamedTuple

from apps.agents.figures.amounts import Amount
from apps.core.errors import Problem
from apps.stories.evolution import values
from apps.stories.evolution.flow import Run
from apps.stories.evolution.rows import BREAK
from apps.stories.templates import Placeholder, literal, worded
from apps.tools.rows.table import number_of

MOST_OPERANDS, MOST_CANDIDATES = 24, 60
WRITTEN = re.compile(r"[-+]?[¥$€£]?(\d[\d,]*(?:\.(\d+))?)(.*)")
ROW = re.compile(r"\w\.-?\d+\b")
SEPARATOR = r"(?:\s?[、,，和及与]\s?|,? and )"
OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "{a} - {b}": lambda a, b: a - b,
    "{a} + {b}": lambda a, b: a + b,
    "{a} / {b}": lambda a, b: a / b,
    "{a} / {b} - 1": lambda a, b: a / b - 1,
    "1 - {a} / {b}": lambda a, b: 1 - a / b,
    "{a} * {b}": lambda a, b: a * b,
}


@dataclass(frozen=True)
class Hole:
    """A placeholder's inside, and the words that follow it, such as 万."""

    inside: str
    after: str = ""

    def __str__(self) -> str:
        return f"{{{self.inside}}}{literal(self.after)}"

    def filled(self, run: Run) -> str:
        with suppress(Problem):
            return Placeholder.of(self.inside).filled(run.known, "") + self.after
        return ""


class Votes(NamedTuple):
    """What the runs say of one hole."""

    # Those that state its value, those that do so in the same letters, and those that have a value and do not state it.
    stated: int
    exact: int
    unstated: int
    # By a clause's number, the runs that state it there.
    clauses: Counter[int]


@dataclass
class Templating:
    runs: Sequence[Run]
    votes: dict[Hole | str, Votes] = field(default_factory=dict)

    def template_of(self, run: Run) -> str:
        text, names = run.answer, names_in(run)
        rest, found = values.without_names(text, names)
        holes: dict[values.Span, Hole | None] = {}
        for span, name in sorted(found.items()):
            if not any(start <= span[0] < end for start, end in holes):
                span, paths = listing(text, span, names[name], run) or (span, names[name])
                holes[span] = self.best_for_name([Hole(each) for each in paths], name, clause_at(span[0], text))
                rest = values.blanked(rest, span)
        for amount in values.amounts_in(rest):
            written, clause = text[amount.start : amount.end], clause_at(amount.start, text)
            holes[amount.start, amount.end] = self.best(list(holes_for(amount, written, run)), written, clause)
        pieces, at = [], 0
        for (start, end), hole in sorted(holes.items()):
            if hole:
                # A period is told in dates, which must not run into an id or a figure beside them.
                before, after = (
                    " " * (hole.inside == "period" and values.is_joined(each, "0"))
                    for each in (text[start - 1 : start], text[end : end + 1])
                )
                pieces += [literal(text[at:start]), before, str(hole), after]
                at = end
        return "".join([*pieces, literal(text[at:])])

    def best_for_name(self, holes: list[Hole], name: str, clause: int) -> Hole | None:
        """A text of the data stays as words only if other runs say it without having it in theirs."""
        unprompted = sum(is_stated(name, run) and name not in run.reader.names for run in self.runs)
        return self.best(holes, name, clause) if unprompted > 1 else self.likeliest(holes, clause)

    def best(self, holes: list[Hole], written: str, clause: int) -> Hole | None:
        """None when more runs have these very words."""
        best = self.likeliest(holes, clause)
        return best if best and self.votes_for(best).stated >= max(self.votes_for(written).stated, 2) else None

    def likeliest(self, holes: list[Hole], clause: int) -> Hole | None:
        """Of equals the first, which is the plainest.

        An answer that gives every row of a list states its least row too, and in more runs than have a third one.
        Only the place where they say it tells which is meant.
        """
        ballot = {each: self.votes_for(each) for each in holes[:MOST_CANDIDATES]}
        if any(ROW.search(each.inside) for each in ballot):
            return max(ballot, key=lambda at: (-ballot[at].unstated, ballot[at].clauses[clause]))
        return max(ballot, key=lambda at: (ballot[at].stated, ballot[at].exact), default=None)

    def votes_for(self, hole: Hole | str) -> Votes:
        if hole not in self.votes:
            texts = ((hole if isinstance(hole, str) else hole.filled(run), run) for run in self.runs)
            filled = [(text, run) for text, run in texts if text]
            stated = sum(is_stated(text, run) for text, run in filled)
            exact = [found for text, run in filled if (found := clauses_with(text, run.answer))]
            self.votes[hole] = Votes(stated, len(exact), len(filled) - stated, Counter(chain(*exact)))
        return self.votes[hole]


def clause_at(position: int, answer: str) -> int:
    return len(BREAK.findall(answer, 0, position))


def clauses_with(text: str, answer: str) -> set[int]:
    return {
        clause_at(each.start(), answer) for each in re.finditer(rf"(?<![\d.,]){re.escape(text)}(?![.,]?\d)", answer)
    }


def is_stated(text: str, run: Run) -> bool:
    amounts = values.amounts_in(text)
    if len(amounts) == 1 and amounts[0].end - amounts[0].start == len(text):
        return any(values.is_same(amounts[0], each) for each in values.amounts_in(run.answer))
    said = run.answer + "".join(f"\n{worded(each.value)}" for each in run.bound.values() if each.text in run.answer)
    return all(values.position(each, said) for each in re.split("[、，]|, ", text))


def names_in(run: Run) -> dict[str, list[str]]:
    """Each text that the answer may quote, with its paths."""
    names = {each.text: [name] for name, each in run.bound.items() if each.type not in ("integer", "number")}
    for path, value in values.leaves(run.known):
        if values.is_name(value):
            names.setdefault(str(value), []).append(path)
    for paths in names.values():
        # The first of a list may be all of it, or the last.
        paths += [re.sub(r"\.\d+(?=\.|$)", ".-1", each, count=1) for each in paths if is_last(each, run)]
    return names


def is_last(path: str, run: Run) -> bool:
    found = re.match(r"(.+?)\.(\d+)(?:\.|$)", path)
    return bool(found and isinstance(items := run.at(found[1]), list) and int(found[2]) == len(items) - 1)


def listing(text: str, span: values.Span, paths: list[str], run: Run) -> tuple[values.Span, list[str]] | None:
    """Where a whole column is given as "A, B and C", and its path."""
    for column in (re.sub(r"\.0(?=\.|$)", "", each, count=1) for each in paths):
        cells = run.at(column)
        if isinstance(cells, list) and cells and all(isinstance(each, str) for each in cells):
            listed = re.compile(SEPARATOR.join(re.escape(str(each)) for each in cells)).match(text, span[0])
            if listed:
                return listed.span(), [column, *(paths if len(cells) == 1 else [])]
    return None


def holes_for(amount: Amount, written: str, run: Run) -> Iterator[Hole]:
    parts = WRITTEN.fullmatch(written)
    digits, decimals, after = (parts[1], parts[2] or "", parts[3]) if parts else ("", "", "%" * amount.percent)
    bare = float(digits.replace(",", "")) if digits else amount.value
    scale = round(amount.value / bare) if bare and not amount.percent else 1
    wanted = -amount.value if amount.sign < 0 else amount.value
    sign = "+" * (amount.sign > 0)
    shapes = [f"{sign}{comma}.{len(decimals)}" for comma in ([","] if "," in digits else ["", ","])]

    def gives(value: float) -> bool:
        return abs(value - wanted) <= amount.step * 0.500001

    for path, value in values.nodes(run.known):
        if isinstance(value, list) and not after and len(value) == wanted and values.root_of(path) in run.calls:
            yield Hole(f"{path}|size")
    for expression, number in expressions_in(run):
        if amount.percent and gives(number * 100):
            yield Hole(f"{expression}|{shapes[0]}%")
        if gives(number) and (scale == 1 or " " not in expression):
            divided = expression if scale == 1 else f"{expression} / {scale}"
            holes = [Hole(f"{divided}|{each}f", after) for each in shapes]
            if " " not in expression and scale == 1 and str(run.at(expression)) in (digits, written):
                # Cents are written in full, although a few runs may not have one that ends in a zero.
                has_cents = len(decimals) == 2 and bare >= 1 and isinstance(run.at(expression), float)
                holes.insert(has_cents, Hole(expression, after * (str(run.at(expression)) == digits)))
            yield from holes


def expressions_in(run: Run) -> Iterator[tuple[str, float]]:
    """The figures themselves, and then one operation on them."""
    found = [(path, number_of(value)) for path, value in values.leaves(run.known) if not values.is_name(value)]
    numbers = [(path, float(number)) for path, number in found if number is not None and " " not in path]
    yield from numbers
    yield from ((re.sub(r"\.\d+(?=\.|$)", ".-1", path, count=1), each) for path, each in numbers if is_last(path, run))
    yield from ((f"0 - {path}", -each) for path, each in numbers if each < 0)
    yield from ((f"{path} / 100", each / 100) for path, each in numbers)
    quoted = {each.value for each in values.amounts_in(run.answer)}
    operands = sorted(numbers, key=lambda each: (round(each[1], 2) not in quoted, each[0].count(".")))[:MOST_OPERANDS]
    for form, operation in OPERATIONS.items():
        for (left, a), (right, b) in permutations(operands, 2):
            if b:
                yield form.format(a=left, b=right), operation(a, b)
