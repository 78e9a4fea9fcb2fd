import math
from datetime import date
from decimal import Decimal
from typing import Annotated

import jsonschema
import pytest
from pydantic import BaseModel, Field

from apps.core.errors import Problem
from apps.tools import tool as tools
from apps.tools.registry import find
from apps.tools.tool import BadArguments, Context, built_in, from_function

CONTEXT = Context(member=None, today=date(2025, 3, 10))


class Pace(BaseModel):
    start: date
    daily: Decimal


def pace(context: Context, start: date, budget: Annotated[float, Field(gt=0, description="In all")] = 90) -> Pace:
    """Spread a budget over the days since a date."""
    return Pace(start=start, daily=Decimal(budget) / (context.today - start).days)


PACE = from_function(pace, "pace", "Pacing")


def test_the_signature_describes_the_tool():
    assert (PACE.description, PACE.writes) == ("Spread a budget over the days since a date.", False)
    assert list(PACE.parameters["properties"]) == ["start", "budget"]
    assert PACE.parameters["required"] == ["start"]
    assert PACE.parameters["properties"]["budget"]["description"] == "In all"


def test_json_goes_in_and_comes_out_as_the_schema_says():
    output = PACE.run({"start": "2025-03-01"}, CONTEXT)
    assert output == {"start": "2025-03-01", "daily": "10"}
    jsonschema.validate(output, PACE.output)
    assert PACE.output["properties"]["daily"]["type"] == "string"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({}, "start"),
        ({"start": "soon"}, "start"),
        ({"start": "2025-03-01", "budget": 0}, "budget"),
        ({"start": "2025-03-01", "budget": "inf"}, "budget"),
        ({"start": "2025-03-01", "context": {"today": "2030-01-01"}}, "context"),
    ],
)
def test_a_wrong_argument_is_named(arguments, named):
    with pytest.raises(BadArguments, match=f"pace: {named}:"):
        PACE.run(arguments, CONTEXT)


def test_an_output_holds_nothing_that_a_trace_could_not_store():
    def odd(context: Context) -> dict[str, float | str]:
        return {"roi": math.inf, "name\0": "a\0b"}

    assert from_function(odd, "odd", "").run({}, CONTEXT) == {"roi": None, "name": "ab"}


def test_a_name_finds_one_tool(monkeypatch, scoped):
    monkeypatch.setattr(tools, "BUILT_IN", {})
    assert built_in("pace", "Pacing", writes=True)(pace) is pace
    assert find("pace").writes
    with pytest.raises(ValueError, match="pace"):
        built_in("pace", "Again")(pace)
    with pytest.raises(Problem, match="no tool named race"):
        find("race")
