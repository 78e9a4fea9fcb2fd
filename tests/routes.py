"""The words in which each app's `routes.py` says who may use its routes. tests/test_routes.py explains them."""

from collections.abc import Callable
from dataclasses import dataclass

PUBLIC = None
OPERATORS = ("operator",)
ASKERS = ("advertiser", "operator")
EVERYONE = ("advertiser", "annotator", "operator")


@dataclass(frozen=True)
class Route:
    roles: tuple[str, ...] | None
    make: Callable | None = None
    data: dict | Callable | None = None
    private: bool = False
    personal: bool = False
    shipped: bool = False
