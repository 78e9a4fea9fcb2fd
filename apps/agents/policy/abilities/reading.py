"""Reads what a prompt shows only the beginning of."""

from typing import Annotated

from django.utils.translation import gettext_lazy
from pydantic import Field, JsonValue

from apps.agents.memory.reading import Aggregate, Condition, Table
from apps.agents.memory.rows import has_rows, rows_in
from apps.agents.policy.choices import ability
from apps.agents.policy.run import Run
from apps.core.errors import Problem
from apps.llm.context.sizes import fits

# In tokens. A result this small, with no rows, is read at a glance.
GLANCE = 100

Names = Annotated[list[str], Field(max_length=30)]


def has_variables(run: Run) -> bool:
    outputs = [each.output for each in run.observations if each.variable in run.origins]
    return bool(run.recollection.steps) or any(has_rows(each) or not fits(each, GLANCE) for each in outputs)


@ability(gettext_lazy("Reading a result"), has_variables)
def read_variable(
    run: Run,
    name: str,
    path: Annotated[str, Field(max_length=200)] = "",
    filter: Annotated[list[Condition], Field(max_length=10)] = [],  # noqa: B006
    group_by: Names = [],  # noqa: B006
    aggregate: Annotated[list[Aggregate], Field(max_length=10)] = [],  # noqa: B006
    sort: Annotated[str, Field(max_length=200)] = "",
    columns: Names = [],  # noqa: B006
    limit: Annotated[int, Field(ge=1, le=50)] = 10,
    page: Annotated[int, Field(ge=1)] = 1,
) -> JsonValue:
    """Query all rows of a result by its name. `sort` "-x" is descending. `path` picks a nested list."""
    value = run.variable(name)
    if name not in run.origins:
        raise Problem("That is not a tool's result, so it cannot be read.")
    # What this gives may be quoted as a figure, so it repeats none of its arguments, not even the page.
    if not (table := Table(rows_in(value, path))).rows:
        return {"total_rows": 0, "rows": []}
    for condition in filter:
        table = table.where(condition)
    if group_by or aggregate:
        table = table.grouped(group_by, aggregate)
    if sort:
        table = table.sorted(sort)
    shown = [table.measure(each) for each in columns] or table.columns
    rows = table.rows[(page - 1) * limit : page * limit]
    return {"total_rows": len(table.rows), "rows": [{key: row[key] for key in shown if key in row} for row in rows]}
