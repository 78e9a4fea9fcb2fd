"""One parameter: which mentions it can take, and the words that introduce it."""

import re
from functools import cached_property

from pydantic import JsonValue

from apps.phrases.spelling import normalise
from apps.tools.checking import Schema, misfits
from apps.tools.inputs import as_text, widget_of
from apps.tools.slots.mentions import Mention

CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
IDENTIFIER = re.compile(
    r"(?<![a-z])(?:ids?|no|numbers?|codes?|skus?|asin|uuid|ref|phone|mobile|email|url)(?![a-z])|[号码]"
)
ID_SUFFIX = re.compile(r" ?(?:(?<![a-z])(?:ids?|no|number|code)|编号|号码|单号|号)$")
ASIDE = re.compile(r"\s*\(.*?\)|\s*%")
PERCENT = re.compile(r"%|percent|百分")
FIRST_DAY = re.compile(r"start|begin|from|since|开始|起")
LAST_DAY = re.compile(r"(?<![a-z])(?:end|to|until)|结束|止")
DATE_NAME = re.compile(r"(?<![a-z])(?:date|day)$|日期$")
DAYS = re.compile(r"(?<![a-z])days$|天数")
LINK = r"\s?(?:[:=#]|is|of|to|at|[改设调]?[是为到成]|编号|号|id|no\.?|number)?\s?[:=#]?\s?[-¥$]?"


class Slot:
    def __init__(self, name: str, schema: Schema, required: bool) -> None:
        self.name, self.required = name, required
        self.is_list = widget_of(schema) == "list"
        self.schema = schema["items"] if self.is_list else schema
        self.widget = widget_of(self.schema)
        spaced = " ".join(re.split(r"[-_.\s]+", CAMEL.sub(" ", name)))
        titles = ASIDE.sub("", normalise(schema.get("title", ""))).split("/")
        self.names = [each.strip() for each in (normalise(spaced), *titles)]
        self.about = normalise(f"{spaced} {schema.get('title', '')} {schema.get('description', '')}")
        listed = self.schema.get("enum") or (self.schema.get("examples", []) if self.widget == "text" else [])
        self.terms = {normalise(as_text(each)): each for each in listed if each is not None}

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, self.names))

    @cached_property
    def is_id(self) -> bool:
        return self.is_named(IDENTIFIER) or self.schema.get("format") in ("uuid", "email", "uri")

    @cached_property
    def is_day(self) -> bool:
        return self.widget == "date" or (self.widget == "text" and self.is_named(DATE_NAME))

    @cached_property
    def is_free(self) -> bool:
        """Its values have no shape to know them by."""
        return self.widget in ("text", "boolean") and not (self.is_list or self.is_id or self.is_day)

    @cached_property
    def cue(self) -> str:
        """A pattern for its name: 订单号 is also introduced by 订单, and `campaign_id` by "campaign"."""
        words = {normalise(self.name), *self.names, *(ID_SUFFIX.sub("", each) for each in self.names)} - {""}
        return rf"(?<![a-z])(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})s?"

    def introduces(self, text: str, mention: Mention) -> int:
        """How many characters just before the mention name this slot."""
        found = re.search(rf"({self.cue}){LINK}$", text[max(0, mention.start - 60) : mention.start])
        return len(found[1]) if found else 0

    def value_of(self, mention: Mention, introduced: bool = False) -> JsonValue:
        """None when it does not fit."""
        value = self._read(mention, introduced)
        return None if value is None or misfits(value, self._own_rules) else value

    @cached_property
    def _own_rules(self) -> Schema:
        return {key: rule for key, rule in self.schema.items() if "$ref" not in str(rule)}

    def _read(self, mention: Mention, introduced: bool) -> JsonValue:
        if (said := normalise(mention.text)) in self.terms:
            listed: JsonValue = self.terms[said]
            return listed
        if self.is_day:
            return self._day(mention)
        if self.widget in ("integer", "number"):
            return self._number(mention)
        if self.widget != "text" or mention.kind == "period":
            return None
        if mention.kind == "quoted":
            return mention.text
        is_code = mention.kind == "code" or (mention.text.isascii() and mention.text.isdigit())
        if mention.kind == "word" or mention.kind == "term":
            # Only a pattern tells USD from any other word, and only if ordinary words fail it.
            is_code = "pattern" in self.schema and bool(misfits("word", self._own_rules))
        return mention.text if is_code and (introduced or self.is_id or "pattern" in self.schema) else None

    def _day(self, mention: Mention) -> str | None:
        if not (period := mention.period):
            return None
        if self.is_named(FIRST_DAY) or period.days == 1:
            return period.start.isoformat()
        return period.end.isoformat() if self.is_named(LAST_DAY) else None

    def _number(self, mention: Mention) -> int | float | None:
        if mention.kind == "period":
            return (
                mention.period.days
                if mention.period and mention.period.unit == "days" and self.is_named(DAYS)
                else None
            )
        if (number := mention.number) is None or (self.is_id and not mention.text.isdigit()):
            return None
        if mention.percent:
            # 30% is 30 to one tool and 0.3 to another, so the schema must say which.
            if self.schema.get("maximum", self.schema.get("exclusiveMaximum", 100)) <= 1:
                number /= 100
            elif not PERCENT.search(self.about):
                return None
        return int(number) if number == number.to_integral_value() else float(number)
