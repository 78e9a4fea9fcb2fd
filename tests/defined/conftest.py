from tests.agents.conftest import account, ask

__all__ = ["account", "ask"]
