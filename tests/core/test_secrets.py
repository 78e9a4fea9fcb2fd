import pytest

from apps.core.errors import Problem
from apps.core.secrets import seal, unseal, without


def test_a_secret_comes_back_and_never_looks_the_same():
    first, second = seal("口令 hunter2"), seal("口令 hunter2")
    assert first != second
    assert "hunter2" not in first
    assert unseal(first) == unseal(second) == "口令 hunter2"


def test_another_secret_key_asks_for_the_credentials_again(settings):
    sealed = seal("hunter2")
    settings.SECRET_KEY = "another"
    with pytest.raises(Problem, match="Enter them again"):
        unseal(sealed)


def test_a_complaint_loses_the_secret_even_where_it_is_cut():
    assert without("bad\n\0password hunter2", "", "hunter2") == "bad password ***"
    assert "hun" not in without("x" * 297 + "hunter2", "hunter2")
