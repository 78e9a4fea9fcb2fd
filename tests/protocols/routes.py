from tests.routes import PUBLIC, Route

# The protocols' own operations are tried in test_access.py.
ROUTES = {"agent_protocol:api-root": Route(PUBLIC), "completions:api-root": Route(PUBLIC)}
