import pytest


@pytest.fixture
def page(browser, operator):
    return browser(operator)
