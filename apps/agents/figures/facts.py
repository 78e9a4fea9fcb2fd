"""The figures, ids and dates that JSON values hold, each with its place."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import JsonValue

from apps.agents.figures.amounts import is_measured
from apps.agents.figures.mentions import Mention, mentions_in
from apps.agents.figures.visible import plain

LONGEST_NAME = 60
LARGEST = 1e15

ID_KEY = re.compile(
    r"(?i:(?:^|[_ .-])(?:ids?|uuid|no|code|sku|phone|mobile|zip|timestamp|ts|at)|^(?:year|month|date)"
    r"|(?:order|tracking|serial|phone|account)_?number|[号码]|年份|月份|日期|(?<![a-z])id)$|[a-z]I[dD]s?$"
)
NAME_KEY = re.compile(r"name|title|campaign|group|keyword|term|creative|product|名|标题|计划|单元|词|商品", re.I)
QUANTITY_KEY = re.compile(
    r"spend|revenue|click|order|impression|budget|price|days|花费|金额|点击|订单|展现|预算|天数", re.I
)
RATE_KEY = re.compile(r"rate|ratio|pct|percent|share|change|growth|use|%|率|比|幅", re.I)


@dataclass(frozen=True)
class Origin:
    """Where values come from: a step of a trace, or with neither the question and what the workflow knows."""

    label: str
    step: int | None = None
    # Blank for this turn's.
    trace_id: str = ""


class Fact(NamedTuple):
    # A percentage is its fraction.
    value: float
    origin: Origin
    path: str
    # Rows are numbered from 1 across all the values. 0 is outside any.
    row: int = 0
    # Its path with no row number, when it is a cell.
    column: str = ""
    is_count: bool = False
    in_words: bool = False

    @property
    def name(self) -> str:
        return (self.column or self.path).rpartition(".")[2]

    @property
    def quantity(self) -> str:
        """What it is a count or a sum of, if its name tells. Such a figure is no percentage."""
        found = None if self.in_words or RATE_KEY.search(self.name) else QUANTITY_KEY.search(self.name)
        return found[0].lower() if found else ""


class Facts:
    def __init__(self) -> None:
        self.all: list[Fact] = []
        self.keys: set[str] = set()
        # By a text that they hold, or by the key of their date.
        self.rows: dict[str, list[int]] = defaultdict(list)
        self.longest_list = 0
        self._row_count = 0
        self._read: dict[str, tuple[str, list[Mention]]] = {}
        self._kinds: dict[str, tuple[bool, bool]] = {}

    def take(
        self, origin: Origin, value: JsonValue, path: str = "", key: str = "", row: int = 0, column: str = ""
    ) -> None:
        if isinstance(value, dict):
            for name, item in value.items():
                if name not in self._kinds:
                    self._kinds[name] = bool(ID_KEY.search(name)), bool(NAME_KEY.search(name))
                    self.keys.update(key for each in mentions_in(plain(name)) for key in each.gives)
                self.take(origin, item, f"{path}.{name}" if path else name, name, row, column and f"{column}.{name}")
        elif isinstance(value, list):
            self._take_list(origin, value, path, key, row, column)
        elif value is not None and not isinstance(value, bool):
            is_id, is_name = self._kinds.get(key, (False, False))
            if isinstance(value, str) or is_id or (isinstance(value, int) and abs(value) >= LARGEST):
                self._take_text(origin, str(value), path, row, column, is_id, is_name)
            elif math.isfinite(value):
                self.all.append(Fact(value, origin, path, row, column))

    def _take_list(self, origin: Origin, items: list[JsonValue], path: str, key: str, row: int, column: str) -> None:
        if column.endswith("[]"):
            for place, cell in enumerate(items):
                self.take(origin, cell, f"{path}[{place}]", key, row, f"{column}[{place}]")
            return
        # The earlier turns come as a list, whose length is nothing that anybody was told.
        if origin.step or not all(isinstance(each, str) for each in items):
            self.all.append(Fact(len(items), origin, path, row, is_count=True))
            self.longest_list = max(self.longest_list, len(items))
        for place, item in enumerate(items):
            if isinstance(item, str) and not origin.step:
                self.take(origin, item, path, key, row)
            else:
                self._row_count += 1
                self.take(origin, item, f"{path}[{place}]", key, self._row_count, f"{path}[]")

    def _take_text(
        self, origin: Origin, given: str, path: str, row: int, column: str, is_id: bool, is_name: bool
    ) -> None:
        if given not in self._read:
            text = plain(given).strip()
            self._read[given] = text, mentions_in(text)
        text, mentions = self._read[given]
        is_alone = len(mentions) == 1 and len(text) - (mentions[0].end - mentions[0].start) <= 1
        is_cell = is_alone and text[mentions[0].start] in "+-0123456789" and text[0] in "+-0123456789¥$€£"
        if row and 0 < len(text) <= LONGEST_NAME and (is_id or not is_cell or mentions[0].kind != "amount"):
            self.rows[text].append(row)
        for mention in mentions:
            if mention.kind == "moment" and row:
                for each in set(mention.gives):
                    self.rows[each].append(row)
            if is_id or (is_name and not is_cell and len(text) <= LONGEST_NAME) or mention.kind in ("id", "moment"):
                self.keys.update(mention.gives, [text] if is_cell else ())
                # 计划12 holds no amount, but 满200元减30元 does.
                if is_id or mention.kind != "amount" or not is_measured(text, mention.amounts[0]):
                    continue
            if is_cell and text.isdigit() and len(text) > 10:
                self.keys.add(text)
                continue
            for amount in mention.amounts:
                value = amount.value * amount.shared_scale * (amount.sign or 1) / (100 if amount.percent else 1)
                if math.isfinite(value):
                    self.all.append(Fact(value, origin, path, row, column if is_cell else "", in_words=not is_cell))

    def named_in(self, text: str, mentions: Sequence[Mention]) -> set[int]:
        """The rows that a sentence speaks of."""
        names = [name for name in self.rows if name in text and stands_alone(name, text)]
        names += [each.keys[0] for each in mentions if each.kind == "moment" and each.keys[0] in self.rows]
        return {row for name in names for row in self.rows[name]}

    def columns(self) -> Iterator[list[Fact]]:
        cells: dict[tuple[Origin, str], list[Fact]] = defaultdict(list)
        for fact in self.all:
            # An object of figures, such as spend by channel, is a column too.
            if not (fact.is_count or fact.in_words):
                cells[fact.origin, fact.column or fact.path.rpartition(".")[0]].append(fact)
        return (each for each in cells.values() if len(each) > 1)


def stands_alone(name: str, text: str) -> bool:
    """计划1 is not named by 计划12."""
    left, right = (r"[0-9a-z]" if each.isascii() and each.isalnum() else "(?!)" for each in (name[0], name[-1]))
    return bool(re.search(f"(?<!{left}){re.escape(name)}(?!{right})", text))
