from tests.routes import OPERATORS, Route
from tests.stories.console.routes import by_id, named

ROUTES = {
    "upkeep:review": Route(OPERATORS, lambda owner: {**by_id(owner), "number": 1}),
    "GET /stories/{name}/versions/{number}/replay": Route(OPERATORS, lambda owner: {**named(owner), "number": 1}),
}
