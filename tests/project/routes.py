from tests.routes import PUBLIC, Route

ROUTES = {
    "healthz": Route(PUBLIC),
    "api:openapi-json": Route(PUBLIC),
    "api:openapi-view": Route(PUBLIC),
    "api:api-root": Route(PUBLIC),
}
