"""The policy's own tools. A module here adds its abilities by being imported, and the loop knows none of them."""

from apps.agents.policy.abilities import agents, answering, looking, reading, remembering

__all__ = ["agents", "answering", "looking", "reading", "remembering"]
