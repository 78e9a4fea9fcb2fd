"""A tool's arguments, as far as a question states them. Nothing is guessed."""

from apps.tools.slots.filling import Filled, fill, only_values

__all__ = ["Filled", "fill", "only_values"]
