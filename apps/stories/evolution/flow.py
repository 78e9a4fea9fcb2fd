"""Where each argument came from. That makes the calls general, and says which of them a conclusion needs."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import JsonValue

from apps.core.errors import Problem
from apps.stories import slots
from apps.stories.definition import Slot
from apps.stories.evolution import values
from apps.stories.evolution.agreement import Conclusion, Reader
from apps.stories.evolution.cases import READ, Called, Case
from apps.stories.evolution.replay import reader_of
from apps.stories.evolution.slotting import Bound, unused
from apps.tools.plans import Call, Read
from apps.tools.references import look_up, paths_in, reference, resolve
from apps.tools.rows.query import RowQuery

Source = Call | Read

MOST_TABLES, MOST_COLUMNS = 2, 6


@dataclass(eq=False)
class Run:
    """A case in the names that its whole group shares."""

    case: Case
    bound: Bound
    # The slots, and each output under its step's id.
    known: dict[str, JsonValue]
    calls: dict[str, Called] = field(default_factory=dict)
    # Rankings and totals of its tables, which a model works out with no step.
    readings: dict[str, Read] = field(default_factory=dict)

    @cached_property
    def reader(self) -> Reader:
        return reader_of(self.case)

    @cached_property
    def conclusion(self) -> Conclusion:
        return self.reader.read(self.case.trace.answer)

    @cached_property
    def answer(self) -> str:
        return values.plain(self.case.trace.answer, self.known)

    def at(self, path: str) -> JsonValue:
        """None when there is nothing."""
        with suppress(Problem):
            return look_up(path, self.known)
        return None


def run_of(case: Case, bound: Bound, slotted: Sequence[Slot]) -> Run:
    given = {slot.name: slots.default_of(slot, case.context.today) for slot in slotted if slot.default}
    given |= {name: each.value for name, each in bound.items()}
    run = Run(case, bound, slots.known_from(slotted, given, case.context))
    for call in sorted(case.calls, key=lambda each: (is_dead_end(each, run), place_in(case.question, each))):
        id = unused(re.sub(r"\W", "_", "read" if call.tool == READ else call.tool), run.known)
        run.known[id], run.calls[id] = call.output, call
    run.calls = dict(sorted(run.calls.items(), key=lambda each: each[1].number))
    for reading in readings_of(run):
        with suppress(Problem):
            run.known[reading.id] = reading.query.over(run.at(reading.source))
            run.readings[reading.id] = reading
    return run


def is_dead_end(call: Called, run: Run) -> bool:
    """Of several calls of one tool, those whose output went somewhere get the first ids, in every run alike."""
    later = [
        value for each in run.case.calls if each.number > call.number for _at, value in values.leaves(each.arguments)
    ]
    quoted = {each.value for each in run.conclusion.amounts.values()}
    return not any(
        str(value).lower() in run.conclusion.names
        or (isinstance(value, int | float) and round(value, 2) in quoted)
        or (values.is_name(value) and value in later and str(value) not in run.case.question)
        for _path, value in values.leaves(call.output, "output")
    )


def place_in(question: str, call: Called) -> int:
    """Calls that were made side by side may come in any order."""
    spans = (values.position(str(value), question) for _path, value in values.leaves(call.arguments))
    return max((span[0] for span in spans if span), default=len(question))


def readings_of(run: Run) -> Iterator[Read]:
    for id, call in run.calls.items():
        tables: list[tuple[str, Any]] = [
            (path, each) for path, each in values.nodes(call.output, id) if is_table(path, each)
        ]
        for path, rows in tables[:MOST_TABLES] if call.tool != READ else ():
            columns = [key for key, cell in values.leaves(rows[0]) if type(cell) in (int, float) and key.isidentifier()]
            for column in columns[:MOST_COLUMNS]:
                name = re.sub(r"\W", "_", f"{path}_{column}")
                totals = [{"fn": each, "column": column} for each in ("sum", "avg")]
                yield Read(id=f"{name}_most", source=path, query=RowQuery(sort=f"-{column}", limit=3))
                yield Read(id=f"{name}_least", source=path, query=RowQuery(sort=column, limit=3))
                yield Read(id=f"{name}_total", source=path, query=RowQuery.model_validate({"aggregate": totals}))


def is_table(path: str, value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict) and not re.search(r"\.\d|keys$", path)


def general_steps(runs: Sequence[Run]) -> dict[str, Source]:
    """For each id, the step that most runs made."""
    steps: dict[str, Source] = {}
    for id in dict.fromkeys(id for run in runs for id in run.calls):
        having = [run for run in runs if id in run.calls]
        if proposed := [step for run in having if (step := step_of(id, run, having))]:
            steps[id] = commonest(proposed)
    return {id: each for run in runs for id, each in run.readings.items()} | steps


def commonest(proposed: list[Source]) -> Source:
    keys = [json.dumps(each.model_dump(mode="json"), sort_keys=True) for each in proposed]
    return proposed[keys.index(Counter(keys).most_common(1)[0][0])]


def step_of(id: str, run: Run, peers: Sequence[Run]) -> Source | None:
    call = run.calls[id]
    earlier = {key: value for key, value in run.known.items() if is_known_before(key, call, run)}
    origins = list(values.nodes(earlier))
    arguments = {key: general(value, key, origins, id, peers) for key, value in call.arguments.items()}
    if call.tool != READ:
        return Call(id=id, tool=call.tool, arguments=arguments)
    number = str(call.arguments.get("name")).rpartition("_")[2]
    sources = [(key, each) for key, each in run.calls.items() if number in map(str, each.numbers)]
    if not sources:
        return None
    query = {key: value for key, value in call.arguments.items() if key != "name"}
    # The data agent shows the model its query's rows under the same name, without the tables beside them.
    if len(sources[-1][1].numbers) > 1:
        query.setdefault("path", "rows")
    query |= {"filter": arguments.get("filter", [])}
    return Read(id=id, source=sources[-1][0], query=RowQuery.model_validate(query))


def is_known_before(key: str, call: Called, run: Run) -> bool:
    source = values.root_of(run.readings[key].source) if key in run.readings else key
    return source not in run.calls or run.calls[source].number < call.number


def general(
    value: JsonValue, path: str, origins: list[tuple[str, JsonValue]], id: str, peers: Sequence[Run]
) -> JsonValue:
    """The reference that gives this argument in most runs, or the value itself if that does in more."""
    taken = [(peer, dict(values.nodes(peer.calls[id].arguments)).get(path)) for peer in peers]
    is_fixed = peers[0].calls[id].tool == READ and not path.endswith(".value")
    paths = [] if is_fixed or not value or value is True else [at for at, each in origins if each == value]
    votes = {at: sum(peer.at(at) == theirs for peer, theirs in taken) for at in paths}
    best = max(paths, key=lambda at: (votes[at], values.key_of(at) == values.key_of(path)), default="")
    constant = sum(theirs == value for _peer, theirs in taken)
    # A page size of 10 is no reference just because some count is always 10.
    if best and votes[best] >= constant + (
        not isinstance(value, str | list) and values.root_of(best) not in peers[0].bound
    ):
        return reference(best)
    if isinstance(value, dict):
        return {key: general(item, f"{path}.{key}", origins, id, peers) for key, item in value.items()}
    if isinstance(value, list):
        return [general(item, f"{path}.{at}", origins, id, peers) for at, item in enumerate(value)]
    return value


def paths_of(step: Source) -> list[str]:
    if isinstance(step, Call):
        return list(paths_in(step.arguments))
    return [step.source, *paths_in([each.value for each in step.query.filter])]


def needed(paths: Iterable[str], steps: dict[str, Source]) -> list[str]:
    """The ids of the steps whose outputs reach these paths, each after those that it needs."""
    found: list[str] = []
    seen: set[str] = set()

    def visit(id: str) -> None:
        if id in steps and id not in seen:
            seen.add(id)
            for path in paths_of(steps[id]):
                visit(values.root_of(path))
            found.append(id)

    for path in paths:
        visit(values.root_of(path))
    return found


def has_made(run: Run, step: Source) -> bool:
    if isinstance(step, Read):
        return step.id in run.known
    with suppress(Problem):
        return step.id in run.calls and resolve(step.arguments, run.known) == run.calls[step.id].arguments
    return False
