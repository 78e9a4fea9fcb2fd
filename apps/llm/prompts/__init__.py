"""The prompts that ship, one file each. A configuration may replace any of them. None has placeholders."""

from functools import cache
from pathlib import Path

from apps.configuration.settings import Settings


@cache
def shipped() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8").strip() for path in sorted(Path(__file__).parent.glob("*.md"))}


def text_of(name: str, settings: Settings) -> str:
    return settings.prompts.get(name) or shipped()[name]
