"""An answer that goes through a list row by row must do so for lists of other lengths too."""

import re
from typing import NamedTuple

from apps.stories.definition import Either, Part, Say
from apps.stories.evolution.flow import Run
from apps.tools.plans import Test
from apps.tools.references import reference

MOST_ROWS = 10
ROW = re.compile(r"\{(?:0 - )?([^{}| ]+?)\.(\d+)(?=[.|} ])[^{}]*\}")
BREAK = re.compile(r"\n|[；;、，]\s?|, (?:and )?| and ")
NUMBERING = re.compile(r"^(\s*)2(?=[.)、])")


class Reply(NamedTuple):
    parts: list[Part]
    # The path of the list that it goes through, if any.
    listed: str = ""


def reply_of(template: str, run: Run) -> Reply:
    for path in dict.fromkeys(each[1] for each in ROW.finditer(template)):
        rows = run.at(path)
        if isinstance(rows, list) and len(rows) > 1 and (parts := row_by_row(template, path, len(rows))):
            return Reply(parts, path)
    return Reply([Say(text=template)])


def row_by_row(template: str, path: str, count: int) -> list[Part]:
    """Nothing unless it gives every row, in order and in the same words."""
    holes = [
        [each for each in ROW.finditer(template) if (each[1], each[2]) == (path, str(row))] for row in range(count)
    ]
    if not all(holes) or any(len(each) != len(holes[0]) for each in holes):
        return []
    spans = [(each[0].start(), each[-1].end()) for each in holes]
    glue = template[spans[0][1] : spans[1][0]]
    breaks = list(BREAK.finditer(glue))
    if spans != sorted(spans) or not breaks:
        return []
    cut = next((each for each in breaks if each[0] == "\n"), breaks[0])
    opening, closing, body = glue[cut.end() :], glue[: cut.start()], template[slice(*spans[0])]

    def line(row: int) -> str:
        return (
            NUMBERING.sub(rf"\g<1>{row + 1}", opening)
            + re.sub(rf"{re.escape(path)}\.0\b", f"{path}.{row}", body)
            + closing
        )

    head = template[: spans[0][0]].removesuffix(NUMBERING.sub(r"\g<1>1", opening)).strip()
    tail = template[spans[-1][1] :].removeprefix(closing.rstrip("；;，,")).lstrip("。.；;，, \n")
    rows = [Either(test=Test(left=reference(f"{path}.{row}")), then=[Say(text=line(row))]) for row in range(MOST_ROWS)]
    return [*([Say(text=head)] if head else []), *rows, *([Say(text=tail)] if tail else [])]
