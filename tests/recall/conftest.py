from tests.tools.conftest import make

__all__ = ["make"]
