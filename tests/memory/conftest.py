from tests.agents.conftest import account, ask  # noqa: F401
from tests.policy.conftest import configure, shop  # noqa: F401
