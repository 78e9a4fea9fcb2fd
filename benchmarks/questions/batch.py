"""A batch file, read into conversations whose turns hold their expected tables."""

from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.questions.expectation import Row, parse
from benchmarks.questions.reference import Table, table

FOLDER = Path(__file__).with_name("batches")


class Turn(NamedTuple):
    ask: str
    expectation: str
    # One for each part of the request, and none when it must be declined.
    tables: list[Table]


def read(path: Path) -> list[list[Turn]]:
    # Nodes rather than values: a question stays text whatever it looks like, and may be asked twice.
    document = yaml.compose(path.read_text(encoding="utf-8"), yaml.SafeLoader)
    if not isinstance(document, yaml.SequenceNode):
        raise ValueError(f"{path.name} is not a list of conversations")
    return [conversation(path, node) for node in document.value]


def conversation(path: Path, node: yaml.MappingNode) -> list[Turn]:
    turns: list[Turn] = []
    earlier: list[Row] = []
    for ask, expectation in node.value:
        tables = []
        for part in [] if expectation.value == "decline" else expectation.value.split("&&"):
            for step in part.split(">>"):
                try:
                    last = table(parse(step, earlier))
                except (KeyError, ValueError) as error:
                    raise ValueError(f"{path.name}, line {ask.start_mark.line + 1}: {error}") from error
                earlier = [] if last.ties else last.rows
            tables.append(last)
        turns.append(Turn(ask.value, expectation.value, tables))
    return turns
