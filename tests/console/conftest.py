import pytest

from tests.tools.conftest import make

__all__ = ["make"]


@pytest.fixture
def page(browser, operator):
    return browser(operator)
