from tests.routes import EVERYONE, Route


def article(owner):
    return {"language": "en", "name": "budget"}


ROUTES = {"help:read": Route(EVERYONE, article), "GET /help/{language}/{name}": Route(EVERYONE, article)}
