"""Reads what a prompt shows only the beginning of."""

from django.utils.translation import gettext_lazy
from pydantic import JsonValue

from apps.agents.policy.choices import ability
from apps.agents.policy.run import Run
from apps.core.errors import Problem
from apps.llm.context.sizes import fits
from apps.tools.rows.finding import has_rows
from apps.tools.rows.query import Aggregates, Conditions, Limit, Names, Page, RowQuery, Words

# In tokens. A result this small, with no rows, is read at a glance.
GLANCE = 100


def has_variables(run: Run) -> bool:
    outputs = [each.output for each in run.observations if each.variable in run.origins]
    return bool(run.recollection.steps) or any(has_rows(each) or not fits(each, GLANCE) for each in outputs)


@ability(gettext_lazy("Reading a result"), has_variables)
def read_variable(
    run: Run,
    name: str,
    path: Words = "",
    filter: Conditions = [],  # noqa: B006
    group_by: Names = [],  # noqa: B006
    aggregate: Aggregates = [],  # noqa: B006
    sort: Words = "",
    columns: Names = [],  # noqa: B006
    limit: Limit = 10,
    page: Page = 1,
) -> JsonValue:
    """Query all rows of a result by its name. `sort` "-x" is descending. `path` picks a nested list."""
    value = run.variable(name)
    if name not in run.origins:
        raise Problem("That is not a tool's result, so it cannot be read.")
    return RowQuery(
        path=path,
        filter=filter,
        group_by=group_by,
        aggregate=aggregate,
        sort=sort,
        columns=columns,
        limit=limit,
        page=page,
    ).over(value)
