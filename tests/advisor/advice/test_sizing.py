import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.advisor.advice import sizing
from apps.advisor.advice.sizing import Holder

HOLDERS = st.builds(Holder, st.floats(0.01, 1e6), st.floats(0.001, 100), st.sampled_from([0.8, 1]), st.floats(1, 1.2))


@given(st.lists(HOLDERS, max_size=12))
def test_moves_sum_to_zero_keep_their_limits_and_lose_nothing(holders):
    moves = sizing.moves(holders)
    assert sum(round(move * 100) for move in moves) == 0
    for each, move in zip(holders, moves, strict=True):
        assert each.spend * (each.least - 1) - 1e-6 <= move <= each.spend * (each.most - 1) + 1e-6
    rounding = 0.01 * len(holders) * max((each.rate for each in holders), default=0)
    assert sum(sizing.gain(each.spend, each.rate, move) for each, move in zip(holders, moves, strict=True)) >= -rounding


def test_a_small_sample_is_shrunk_and_is_not_acted_on():
    assert sizing.shrunk(9, 3, expected=2) == pytest.approx(4)
    assert sizing.shrunk(9, 3, expected=990) == pytest.approx(8.94)
    assert not sizing.differs(1.5, 3, expected=4)
    assert sizing.differs(1.5, 3, expected=40)
