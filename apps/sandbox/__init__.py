"""Python with limits, and no files or network but the functions that the host passes in."""

from apps.sandbox.running import MAX_CODE, Fault, Limits, Outcome, check, run

__all__ = ["MAX_CODE", "Fault", "Limits", "Outcome", "check", "run"]
