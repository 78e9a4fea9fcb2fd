"""Where no example has an expected card: one that suits the scene's kind, from the shape of the inputs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from apps.cards.default import COLUMNS, ROWS, format_of
from apps.scenes.writing.derivation.fitting import Fit, guarded, likeness, unmapped_in
from apps.scenes.writing.derivation.formats import TIME
from apps.scenes.writing.derivation.layout import listed, record
from apps.scenes.writing.derivation.terms import DEPTH, Rows, Term, fields, literal, terms_of
from apps.tools.checking import Schema
from apps.tools.inputs import plain

TILES, SERIES, FACTS = 6, 3, 20
NAMING = "name title label"
# These say that a call worked, and nothing of its result.
ENVELOPE = {f"data[{literal(key)}]" for key in ("code", "errcode", "errmsg", "msg", "ok", "success", "request_id")}
TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


@dataclass(frozen=True)
class Sketch:
    root: Term
    # Of fields, from the tool's schema.
    titles: Mapping[str, str]

    def card(self, kind: str) -> Fit:
        makers = {
            "figures": [self.figures],
            "table": [self.table],
            "chart": [self.chart],
            "detail": [self.facts] if self.scalars else [self.items],
        }.get(kind, [self.facts, self.table])
        notice = block("text", text=literal(_("There is nothing to show.")))
        blocks = [guarded(code, guards, notice) for make in makers for code, guards in make()]
        return Fit(record({"blocks": listed(blocks or [notice])}), () if blocks else ("blocks",))

    @property
    def scalars(self) -> list[Term]:
        return [term for term in fields(self.root) if term.is_plain and term.code not in ENVELOPE]

    @property
    def rows(self) -> Rows | None:
        """The list with the most cells. Beside other fields, a list of plain values is only one more field."""
        lists = [rows for term in fields(self.root) if term.holds(list) and (rows := Rows(term)).columns]
        lists = [rows for rows in lists if rows.item.holds(dict) or not self.scalars]
        return max(lists, key=lambda rows: len(rows.item.values) * len(rows.columns), default=None)

    def label(self, term: Term) -> str:
        return literal(self.titles.get(term.name) or term.name or _("Value"))

    def figures(self) -> Iterator[tuple[str, Sequence[str]]]:
        shown = [(self.label(term), term) for term in self.scalars if is_quantity(term)]
        if rows := self.rows:
            shown.append((literal(_("Rows")), rows.source.then("len(@)", len)))
            # A column of fractions may hold rates, whose sum means nothing.
            amounts = [each for each in rows.columns if is_quantity(each) and is_additive(each)]
            shown += [(self.label(each), rows.gathered(each).then("sum(@)", sum)) for each in amounts]
        tiles = [
            record({"label": label, "value": or_none(term), "format": literal(format_for(term))})
            for label, term in shown[:TILES]
        ]
        if not tiles:
            return
        items = listed(tiles)
        if take_turns([term for _label, term in shown[:TILES]]):
            items = listed([f'tile for tile in {items} if tile["value"] is not None'], is_loop=True)
        yield block("figures", items=items), ()

    def table(self) -> Iterator[tuple[str, Sequence[str]]]:
        rows = self.rows
        if not (terms := in_reading_order(rows.columns if rows else self.scalars)[:COLUMNS]):
            return
        names = [term.name or "value" for term in terms]
        keyed = {name if names.count(name) == 1 else f"{name}_{n}": terms[n] for n, name in enumerate(names)}
        columns = [
            record({"key": literal(key), "label": self.label(term), "format": literal(format_for(term))})
            for key, term in keyed.items()
        ]
        row = record({key: or_none(term) if is_quantity(term) else as_text(term) for key, term in keyed.items()})
        body = each_of(rows, row) if rows else listed([row])
        yield block("table", columns=listed(columns), rows=body), filled(rows) if rows else ()

    def chart(self) -> Iterator[tuple[str, Sequence[str]]]:
        rows = self.rows
        if rows and (amounts := [each for each in rows.columns if is_quantity(each)][:SERIES]):
            others = [each for each in rows.columns if not is_quantity(each)]
            days = [each for each in others if each.holds(str) and all(map(TIME.match, each.present))]
            named = days[0] if days else naming(others or amounts)
            labels = each_of(rows, as_text(named))
            series = [record({"label": self.label(each), "values": each_of(rows, or_none(each))}) for each in amounts]
            kind = literal("line" if days else "bar")
            yield block("chart", kind=kind, labels=labels, series=listed(series)), filled(rows)
        elif amounts := [each for each in self.scalars if is_quantity(each)][:FACTS]:
            one = record({"label": literal(_("Value")), "values": listed([or_none(each) for each in amounts])})
            labels = listed([self.label(each) for each in amounts])
            yield block("chart", kind=literal("bar"), labels=labels, series=listed([one])), ()

    def facts(self) -> Iterator[tuple[str, Sequence[str]]]:
        if pairs := [listed([self.label(term), as_text(term)]) for term in self.scalars[:FACTS]]:
            yield block("facts", items=listed(pairs)), ()

    def items(self) -> Iterator[tuple[str, Sequence[str]]]:
        if rows := self.rows:
            yield block("list", items=each_of(rows, as_text(naming(rows.columns)))), filled(rows)


def block(type: str, **parts: str) -> str:
    return record({"type": literal(type), **parts})


def each_of(rows: Rows, code: str) -> str:
    return listed([f"{code} for {rows.variable} in {rows.source.code}[:{ROWS}]"], is_loop=True)


def filled(rows: Rows) -> tuple[str, ...]:
    return (*rows.source.guards, rows.source.code)


def naming(columns: Sequence[Term]) -> Term:
    return max(columns, key=lambda each: (each.holds(str), likeness(NAMING, each.name)))


def in_reading_order(columns: Sequence[Term]) -> list[Term]:
    """What names a row leads, since stored JSON has lost the order of its keys."""
    texts = [each for each in columns if each.holds(str)]
    name = naming(texts) if texts else None
    return sorted(columns, key=lambda each: each is not name)


def take_turns(terms: Sequence[Term]) -> bool:
    """Whether every example has some of them but not all, as when a tool has changed its shape."""
    by_example = zip(*(term.values for term in terms), strict=True)
    counts = [sum(isinstance(value, int | float) for value in values) for values in by_example]
    return min(counts) > 0 and max(counts) < len(terms)


def format_for(term: Term) -> str:
    return format_of(term.name, [round(each, 2) for each in term.present]) if term.is_number else "text"


def is_quantity(term: Term) -> bool:
    return format_for(term) != "text"


def is_additive(term: Term) -> bool:
    is_ratio = likeness("rate ratio roi roas ctr cvr cpc cpm cpa avg average price score percent", term.name)
    return not is_ratio and (term.holds(int) or max(term.present) > 1)


def or_none(term: Term) -> str:
    return guarded(term.lenient, term.guards[:-1], "None") if term.lenient else guarded(term.code, term.guards, "None")


def as_text(term: Term, default: str = "—") -> str:
    if term.lenient and term.holds(str):
        return guarded(f"{term.lenient} or {literal(default)}", term.guards[:-1], literal(default))
    return guarded(term.code if term.holds(str) else f"str({term.code})", term.guards, literal(default))


def by_schema(schema: Schema, root: Schema, terms: Sequence[Term], path: tuple[str, ...] = ()) -> Fit:
    """Each property takes the field of its type whose name is most like its own."""
    schema, name = plain(schema, root), path[-1] if path else ""
    declared = schema.get("type") or ("object" if "properties" in schema else "")
    wanted = next((each for each in declared if each != "null"), "") if isinstance(declared, list) else declared
    if "const" in schema:
        return Fit(literal(schema["const"]))
    if schema.get("properties") and len(path) < DEPTH:
        parts = {key: by_schema(part, root, terms, (*path, key)) for key, part in schema["properties"].items()}
        kept = {key: part for key, part in parts.items() if not part.unmapped or key in schema.get("required", ())}
        return Fit(record({key: part.code for key, part in kept.items()}), unmapped_in(*(kept or parts).values()))
    types = TYPES.get(wanted, ())
    empty: Any = schema.get("default", next(iter(schema.get("enum") or ()), types[0]() if types else None))
    fitting = [term for term in terms if term.present and (not types or term.holds(*types))]
    if wanted == "string":
        fitting += [term.then("str(@)", str) for term in terms if term.is_number and likeness(name, term.name) == 1]
    hint = f"{name} {NAMING}" if wanted == "string" and likeness(NAMING, name) else name
    best = max(fitting, key=lambda term: (likeness(name, term.name), likeness(hint, term.name)), default=None)
    if not best or not (likeness(hint, best.name) or wanted == "array" or not path):
        return Fit(literal(empty), (".".join(path) or "card",))
    if wanted == "array" and (items := plain(schema.get("items"), root)) and (rows := Rows(best)).item.values:
        item = by_schema(items, root, terms_of(rows.item), path if items.get("properties") else ())
        loop = listed([f"{item.code} for {rows.variable} in {best.code}"], is_loop=True)
        return replace(item, code=guarded(loop, best.guards, "[]"))
    return Fit(guarded(best.code, best.guards, literal(empty)))
