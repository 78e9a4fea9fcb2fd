from tests.agents.conftest import ask

__all__ = ["ask"]
