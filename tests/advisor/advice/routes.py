from tests.routes import EVERYONE, Route


def article(owner):
    return {"language": "en", "name": "budget"}


ROUTES = dict.fromkeys(["help:read", "GET /help/{language}/{name}"], Route(EVERYONE, article, shipped=True))
