"""Compiles the translations, and puts the folders that lie beside the package into the wheel."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ASSETS = ("fixtures", "locale", "static", "templates")


def compile_translations(root: Path) -> None:
    """With Babel, because users have no gettext."""
    for source in root.glob("locale/*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


class AssetsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        compile_translations(root)
        # An editable install reads them from the checkout.
        if version != "editable":
            build_data["force_include"] |= {
                name: f"apps/project/assets/{name}" for name in ASSETS if (root / name).exists()
            }
