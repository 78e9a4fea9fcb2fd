"""Transforms that turn an output of a tool into a card, and how they are written, released and watched."""
