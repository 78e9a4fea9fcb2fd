"""Tables of plain cells as Markdown."""

from collections.abc import Sequence

from apps.knowledge.files.literals import literal
from apps.knowledge.pipeline.tables import write_table


def table(rows: Sequence[Sequence[object]]) -> str:
    return write_table([["" if cell is None else literal(str(cell).strip()) for cell in row] for row in rows])
