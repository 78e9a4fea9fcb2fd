"""Phone numbers in any grouping of their digits, such as 13 812 345 678, told from figures, dates and addresses."""

import re
from collections.abc import Iterator

AREA = r"0(?:10|2\d|[3-9]\d\d)"
PHONE = re.compile(rf"(?:(?:00)?86)?1[3-9]\d{{9}}|{AREA}[2-9]\d{{6,7}}")
# One run has one family of marks: "13.5 120.25" is two figures.
MARKS = (r"(?: ?- ?| {1,2})", r" ?[.。·・] ?", r" ?[/_~] ?")
RUNS = [re.compile(rf"(?<!\d)\d++(?:{mark}\d++)+", re.A) for mark in MARKS]
YEAR, SMALL = r"(?:19|20)\d\d", r"(?:[12]\d|3[01]|0?[1-9])"
MOMENT = re.compile(
    rf"(?<!\d)(?:{YEAR}([-./])(?:1[0-2]|0?[1-9])\1{SMALL}|{SMALL}([-./]){SMALL}\2{YEAR}|\d\d?(?::\d\d){{1,2}})(?!\d)",
    re.A,
)
OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
ADDRESS = re.compile(rf"{OCTET}(?:\.{OCTET}){{3}}")
THOUSANDS = re.compile(r"\d{1,3}(?:[ .]\d{3})+")
# The run goes on a code or a figure. After "1." it is more likely an item of a list.
JOINED_BEFORE = re.compile(r"(?:[A-Z][-_]?|\d,|(?:\d\d|0)\.)\Z", re.A)
ITEM = re.compile(r"[1-9]\.1[3-9]")
JOINED_AFTER = re.compile(r"[.,]\d|[-_]?[A-Z]", re.A)
FIGURE_BEFORE = re.compile(
    r"(?:展现|曝光|点击|花费|消耗|成交|销售|预算|金额|合计|总计|impressions|clicks|cost|spend|spent|gmv|revenue|sales|budget"
    r"|total)(?:[量数额了是为]| of| is| was| were)*[ :=]{0,3}\Z",
    re.I,
)
MOST_GROUPS_OF_FIGURES = 4


def regrouped(plain: str) -> Iterator[tuple[int, int]]:
    plain = MOMENT.sub(lambda found: "#" * len(found[0]), plain)
    for pattern in RUNS:
        for found in pattern.finditer(plain):
            start, end = found.span()
            if ITEM.match(found[0]) and not plain.endswith("+", 0, start) and not THOUSANDS.fullmatch(found[0]):
                start += 2
            before = plain[max(0, start - 20) : start]
            if is_phone(plain[start:end], before) and not (
                JOINED_BEFORE.search(before) or JOINED_AFTER.match(plain, end)
            ):
                yield start, end


def is_phone(run: str, before: str) -> bool:
    groups = re.findall(r"\d+", run)
    digits, is_dotted = "".join(groups), "." in run
    if ADDRESS.fullmatch(run) or len(groups) < 2 + is_dotted:
        return False
    if before.endswith("+") and is_dotted and not THOUSANDS.fullmatch(run):
        return len(groups[0]) <= 3 and 10 <= len(digits) <= 15
    if not PHONE.fullmatch(digits):
        return False
    # No figure begins with a zero or a country's code.
    if not digits.startswith("1"):
        return True
    is_round = sum(each.endswith("00") for each in groups) > 1 or all(each.endswith("0") for each in groups)
    is_series = len(groups) > MOST_GROUPS_OF_FIGURES and " " in run
    return not (is_round or is_series or (THOUSANDS.fullmatch(run) and FIGURE_BEFORE.search(before)))
