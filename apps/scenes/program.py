"""What a version of a scene holds. Its target is part of it, so an old version is judged as it was written."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

from apps.scenes.kinds import KINDS, Kind
from apps.tools.checking import Schema

FUNCTION = "transform"
MAIN = "main"
MAX_TRANSFORMS = 4

# One transform's code, or several by name.
Code = str | Mapping[str, str]


class Program(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: str
    # Only of the kind `own`.
    own_schema: dict[str, Any] = {}
    required: list[str] = []
    # Code by name. Of two results that are as good, the earlier wins.
    transforms: dict[str, str]

    @property
    def sort(self) -> Kind:
        return KINDS[self.kind]

    @property
    def target(self) -> Schema:
        return self.sort.schema or self.own_schema

    @property
    def code(self) -> str:
        """The first transform's."""
        return next(iter(self.transforms.values()))
