from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from apps.tools.references import BrokenReference, look_up, reference, resolve

KNOWN = {"top": {"rows": [{"name": "a", "roi": 3}, {"name": "b", "roi": None}, {"name": "c", "roi": 1}]}, "none": []}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("top.rows.0.name", "a"),
        ("top.rows.-1.name", "c"),
        ("top.rows.1.roi", None),
        ("top.rows.name", ["a", "b", "c"]),
        ("top.rows.0:2.name", ["a", "b"]),
        ("top.rows.-2:.name", ["b", "c"]),
        ("top.rows.:9.name.0", "a"),
        ("none.name", []),
    ],
)
def test_a_path_picks_a_value(path, value):
    assert resolve({"in": [reference(path), 1]}, KNOWN) == {"in": [value, 1]}


@pytest.mark.parametrize("path", ["", "other", "top.rows.3", "top.rows.spend", "top.rows.0.name.0", "top.__class__"])
def test_a_path_to_nothing_is_named(path):
    with pytest.raises(BrokenReference, match=f"known as {path}"):
        look_up(path, KNOWN)


def test_data_that_looks_like_a_reference_is_not_followed():
    assert resolve(reference("typed"), {"typed": reference("secret"), "secret": 1}) == reference("secret")


@given(st.text("0123-:.²٣name"))
@example("9" * 5000)
def test_any_path_gives_a_value_or_a_clear_error(tail):
    with suppress(BrokenReference):
        assert isinstance(look_up(f"top.rows.{tail}", KNOWN), list | dict | str | int | None)
