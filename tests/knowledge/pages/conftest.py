import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from django_scopes import scope


class Console:
    """The knowledge pages as one member sees them: `console.get("source", source.id, state="failed")`."""

    def __init__(self, client):
        self.client = client

    def get(self, name, /, *args, **query):
        return self.parsed(self.client.get(reverse(f"knowledge:{name}", args=args), query, follow=True))

    def post(self, name, /, *args, query=None, **data):
        url = reverse(f"knowledge:{name}", args=args, query=query)
        return self.parsed(self.client.post(url, data, follow=True))

    def parsed(self, response):
        assert response.status_code == 200, response.text
        return BeautifulSoup(response.text, "lxml")


@pytest.fixture
def console(browser, operator):
    return Console(browser(operator))


@pytest.fixture
def inside(organisation):
    """`with inside():` lets a test query, and leaves the pages to set their own scope."""
    return lambda: scope(organisation=organisation)


def texts(page, selector):
    return [" ".join(each.get_text().split()) for each in page.select(selector)]
