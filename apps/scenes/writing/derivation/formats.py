"""The ways in which a value may be written, and texts that join several values."""

import heapq
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from apps.scenes.writing.derivation.terms import ANY, MISSING, Term, Values, attempt, literal

SPECS = (",", ".2f", ",.2f", ".1f", ",.1f", ".0f", ",.0f", ".0%", ".1%", ".2%", "+.1%", "+.2%")
OF_NUMBERS: dict[str, Callable[[Any], Any]] = {
    "round(@, 2)": lambda value: round(value, 2),
    "round(@, 1)": lambda value: round(value, 1),
    "round(@, 4)": lambda value: round(value, 4),
    "round(@)": round,
    "(@ / 100)": lambda value: value / 100,
    "round(@ * 100, 2)": lambda value: round(value * 100, 2),
}
OF_TEXTS: dict[str, Callable[[Any], Any]] = {
    "@.strip()": str.strip,
    "@.upper()": str.upper,
    "@.lower()": str.lower,
    "@.title()": str.title,
    "int(@)": int,
    "float(@)": float,
}
TIME = re.compile(r"\d{4}-\d\d-\d\d")
LONGEST, STEPS = 400, 5000


def forms(term: Term) -> Iterator[Term]:
    yield term
    if term.is_number:
        yield from (term.then(code, function, 0.8) for code, function in OF_NUMBERS.items())
        yield term.then("str(@)", str, 0.3)
        yield from (formatted(term, spec) for spec in SPECS)
        yield formatted(term.then("@ / 100", lambda value: value / 100), ".2f")
    elif term.holds(str):
        for code, function in OF_TEXTS.items():
            # Text that is no number would raise in the transform, where no guard stands for it.
            if len((made := term.then(code, function, 0.8)).present) == len(term.present):
                yield made
        if all(TIME.match(value) for value in term.present):
            yield term.then("@[:10]", lambda value: value[:10], 0.8)
            yield term.then("@[5:10]", lambda value: value[5:10], 0.9)
    elif term.is_plain:
        yield term.then("str(@)", str, 0.3)


def formatted(term: Term, spec: str) -> Term:
    return term.then(f"format(@, {literal(spec)})", partial(written_as, spec), 0.5 + SPECS.index(spec) / 100)


def written_as(spec: str, value: float) -> str:
    return format(value, spec)


def joined(terms: Sequence[Term], wanted: Values) -> Term | None:
    """The cheapest run of values and fixed words that spells every wanted text at once."""
    places = [place for place, text in enumerate(wanted) if text is not ANY]
    texts = [wanted[place] for place in places]
    if max(map(len, texts)) > LONGEST:
        return None
    pieces = [
        (term, values)
        for term in terms
        if term.holds(str) and any(values := [term.values[place] for place in places])
        if all(value is not MISSING and value in text for value, text in zip(values, texts, strict=True))
        # One example cannot tell a calculation from a coincidence.
        if len(set(texts)) > 1 or term.cost < 2.5
    ]
    order = count()
    seen: set[tuple[str, ...]] = set()
    queue: list[tuple[float, int, tuple[str, ...], tuple[Term | str, ...]]] = [(0, next(order), tuple(texts), ())]
    while queue and len(seen) < STEPS:
        cost, _order, rests, parts = heapq.heappop(queue)
        if not any(rests):
            return spelled(parts, len(wanted))
        if rests in seen:
            continue
        seen.add(rests)
        if (letter := rests[0][:1]) and all(rest.startswith(letter) for rest in rests):
            heapq.heappush(queue, (cost + 3, next(order), tuple(rest[1:] for rest in rests), (*parts, letter)))
        for term, values in pieces:
            if all(map(stands_at, values, rests, texts)):
                after = tuple(rest[len(value) :] for rest, value in zip(rests, values, strict=True))
                heapq.heappush(queue, (cost + 0.5 + term.cost, next(order), after, (*parts, term)))
    return None


def stands_at(value: str, rest: str, text: str) -> bool:
    """It comes next, and is not just a part of a longer figure or word."""
    start = len(text) - len(rest)
    return rest.startswith(value) and not any(is_inside(text, at) for at in (start, start + len(value)))


def is_inside(text: str, at: int) -> bool:
    return bool(at and re.fullmatch(r"\d\d|[A-Za-z]{2}", text[at - 1 : at + 1])) or any(
        re.fullmatch(r"\d\.\d", text[start : start + 3]) for start in (at - 1, at - 2) if start >= 0
    )


def spelled(parts: Sequence[Term | str], examples: int) -> Term | None:
    if not (terms := [part for part in parts if isinstance(part, Term)]):
        return None
    values = tuple(
        attempt(lambda *texts: "".join(texts), *(p if isinstance(p, str) else p.values[place] for p in parts))
        for place in range(examples)
    )
    guards = tuple(dict.fromkeys(guard for term in terms for guard in term.guards))
    pattern = "".join(part.replace("{", "{{").replace("}", "}}") if isinstance(part, str) else "{}" for part in parts)
    arguments = ", ".join(term.code[4:-1] if term.code.startswith("str(") else term.code for term in terms)
    code = f"{literal(pattern)}.format({arguments})"
    return replace(terms[0], code=code, values=values, guards=guards, lenient="")
