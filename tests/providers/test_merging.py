import pytest

from apps.tools.providers.merging import merged


@pytest.mark.parametrize(
    ("before", "edited", "now", "result"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, {"a": 2, "b": 3}),
        ({"label": "old"}, {"label": "mine"}, {"label": "new"}, {"label": "mine"}),
        ({"description": "old"}, {"description": "mine"}, {}, {"description": "mine"}),
        ({"sort": {"title": "old"}}, {"sort": {"title": "mine"}}, {}, {}),
        ({"bound": {"type": "string"}}, {}, {"bound": {"type": "integer"}}, {}),
        ({"required": ["a", "b"]}, {"required": ["b", "c"]}, {"required": ["a", "d"]}, {"required": ["d", "c"]}),
        ({"required": ["a", "b"]}, {"required": ["b"]}, {}, {"required": []}),
    ],
)
def test_both_sides_changes_are_kept_and_the_operators_win(before, edited, now, result):
    assert merged(before, edited, now) == result
