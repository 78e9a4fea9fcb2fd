"""Whatever the bytes, the reader gives a sound report or a Problem."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.core.errors import Problem
from tests.ads.reports.reading import read_all
from tests.core.files import xls, xlsx, zipped

ROWS = [
    ["Day", "Campaign ID", "Campaign", "Ad group", "Currency", "Cost", "Clicks"],
    ["2026-05-01", "7", "春装", "a", "USD", "1.50", "3"],
    ["5/13/2026", "8", "B", "b", "USD", "2", "1.2万"],
    ["", "", "Total: Account", "", "", "3.5", ""],
]
TEXT = "1 May 2026 - 31 May 2026\n" + "".join(",".join(row) + "\n" for row in ROWS)
HEADERS = [*ROWS[0], "Week", "Month", "Reporting starts", "Reporting ends", "花费(分)", "Revenue (万)", "Device", ""]
PIECES = [*'0159.,-/e$(): "\0²万', "2026", "05", "May", "Total", "全部", "2026-W60", "9" * 30, "7.03E+10", "1.234"]
cells = st.lists(st.sampled_from(PIECES), max_size=4).map("".join) | st.sampled_from(ROWS[1]) | st.text(max_size=4)


def check(content):
    try:
        reports = read_all(content)
    except Problem as problem:
        assert "\0" not in str(problem)  # noqa: PT017
        return
    for report in reports:
        assert list(report.totals.values()) == [
            sum(row.values[index] for row in report.rows) for index in range(len(report.metrics))
        ]
        assert all(row.start is None or report.start <= row.start <= row.end <= report.end for row in report.rows)
        assert all(entity.name and "\0" not in entity.name for row in report.rows for entity in row.entities)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(cells, st.lists(st.sampled_from(HEADERS), max_size=3), st.lists(st.tuples(*[cells] * 4), max_size=4))
def test_any_cells(title, headers, rows):
    table = [[title], ["Cost", *headers], *(row[: len(headers) + 1] for row in rows)]
    check("".join("\t".join(row) + "\n" for row in table))


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data))
        data[at : at + chance.choice([0, 1, 1, 1, 8])] = chance.choice([chance.randbytes(1), b'"', b",", b"\n", b"9"])
    return bytes(data[: chance.choice([None, None, None, chance.randrange(len(data))])])


SAMPLES = {
    "utf-8": (TEXT.encode(), 300),
    "utf-16": (TEXT.encode("utf-16"), 100),
    "zip": (zipped({"报表.csv": TEXT.encode("gb18030")}), 500),
    "xlsx": (xlsx({"s": ROWS}), 20),
    "xls": (xls(ROWS), 10),
}


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_files(kind):
    data, times = SAMPLES[kind]
    chance = random.Random(kind)
    for _ in range(times):
        check(damaged(data, chance))
