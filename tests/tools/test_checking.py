from itertools import count, product

import pytest
from jsonschema import Draft202012Validator

from apps.core import patterns
from apps.tools.checking import closed, misfits
from apps.tools.metaschema import schema_checker

SLOW, TEXT = "^((a|aa)c?)+b", "a" * 60 + "!"
PATTERNED = {"patternProperties": {SLOW: {"type": "string"}}}


@pytest.mark.parametrize(
    "schema",
    [
        PATTERNED,
        {"additionalProperties": False, **PATTERNED},
        {"unevaluatedProperties": False, **PATTERNED},
        {"propertyNames": {"pattern": SLOW}},
        {"additionalProperties": {"not": {"pattern": SLOW}}},
        *(
            {"allOf": [{"$schema": draft, "unevaluatedProperties": False, **PATTERNED}]}
            for draft in ("http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2019-09/schema")
        ),
    ],
)
def test_a_pattern_that_backtracks_ends_the_check_wherever_it_stands(schema, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.02)
    assert misfits({TEXT: TEXT}, schema) == f"the schema's pattern “{SLOW}” takes too long"


def test_the_searches_of_one_check_share_their_time(monkeypatch):
    monkeypatch.setattr(patterns.time, "thread_time", count(step=0.2).__next__)
    schema = {"patternProperties": {"^x": {}}}
    assert "takes too long" in misfits(dict.fromkeys("abcdefghijkl"), schema)
    assert misfits(dict.fromkeys("abc"), schema) == ""


def test_patterned_properties_are_still_checked():
    schema = closed({"properties": {}, "patternProperties": {"^x-": {"type": "string"}}})
    assert misfits({"x-a": "1"}, schema) == ""
    assert misfits({"x-a": 1}, schema) == "x-a: 1 is not of type 'string'"
    assert "'y' was unexpected" in misfits({"y": "1"}, schema)


def test_a_schema_is_judged_as_the_standards_own_metaschema_judges_it():
    ours = schema_checker()
    theirs = Draft202012Validator(Draft202012Validator.META_SCHEMA, format_checker=Draft202012Validator.FORMAT_CHECKER)
    values = [-1, 2, "(", "string", True, [], ["a", "a"], [{"type": 1}], {"(": {}}, {"a": {"type": 1}}, {"a": ["b"]}]
    assert len(ours.schema["properties"]) > 55
    for keyword, value in product(ours.schema["properties"], values):
        schema = {keyword: value}
        places = [{tuple(error.absolute_path) for error in each.iter_errors(schema)} for each in (ours, theirs)]
        assert places[0] == places[1], schema
