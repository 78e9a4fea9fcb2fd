"""What a message asks of this agent. It reads no database."""

from apps.advisor.copy.wishes.checking import to_check
from apps.advisor.copy.wishes.message import Wish, is_request
from apps.advisor.copy.wishes.options import to_change
from apps.advisor.copy.wishes.writing import to_write

__all__ = ["Wish", "is_request", "to_change", "wish_in"]


def wish_in(typed: str) -> Wish | None:
    return to_check(typed) or to_write(typed)
