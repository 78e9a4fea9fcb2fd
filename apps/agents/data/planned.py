"""Typed queries that a model wrote, for a question that the grammar declined. They run as the grammar's own do."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from apps.ads.language.setting import Ask
from apps.ads.query.catalog import catalog_of
from apps.ads.query.result import Result
from apps.ads.query.spec import Filter, Query
from apps.ads.tools import account_in
from apps.agents.data.agent import call_for, reply
from apps.agents.data.mending import mended
from apps.agents.envelope import Reply, Request
from apps.core.errors import Problem
from apps.tools import plans
from apps.traces.recorder import Steps

Written = Annotated[Query, BeforeValidator(mended)]
Planned = Annotated[list[Written], Field(min_length=1, max_length=4)]

STEP = re.compile(r"step_([1-9])")


def answer_plan(request: Request, queries: list[Query]) -> Steps[Reply]:
    account = account_in(request.context)
    assert account
    asks: list[Ask] = []
    for query in queries:
        filters = tuple(bound(each, asks) for each in query.filters)
        asks.append(Ask(f"result_{request.next_variable + len(asks)}", query.model_copy(update={"filters": filters})))
    known = dict(request.variables)
    calls = [call_for(ask, {each.name for each in asks}) for ask in asks]
    yield from plans.run(calls, known, request.caller(), request.recorder)
    results = [(ask, Result.model_validate(known[ask.name])) for ask in asks]
    return reply(results, catalog_of(account).names, account, request)


def bound(filter: Filter, earlier: list[Ask]) -> Filter:
    """A model has never seen an entity's id, so it can only point at rows or name them."""
    found = STEP.fullmatch(filter.source.removesuffix(".keys"))
    if not found or int(found[1]) > len(earlier):
        raise Problem('A filter needs the `source` of an earlier query, such as "step_1". Pick names by `contains`.')
    return filter.model_copy(update={"source": f"{earlier[int(found[1]) - 1].name}.keys", "keys": ()})
