"""The demo's case: a story that an operator might write on the platform's own tools, and their code names."""

from django.conf import settings
from pydantic import TypeAdapter

from apps.accounts.models import Member
from apps.core.yamls import read_yaml
from apps.knowledge.glossary.actions import add_term
from apps.stories.actions import create_story
from apps.stories.shipped.installing import FOLDER, read_story

# Under each code name, its names in words and their definitions.
GLOSSARY = TypeAdapter(dict[str, dict[str, str]])


def install_case(operator: Member) -> None:
    """The demo's tools must be there."""
    codes = GLOSSARY.validate_python(read_yaml((settings.ASSETS / "fixtures" / "demo_glossary.yaml").read_bytes()))
    for code, terms in codes.items():
        for name, definition in terms.items():
            add_term(operator, name, [code], definition)
    for path in sorted((FOLDER / "demo").glob("*.yaml")):
        create_story(operator, path.stem, read_story(path), publish=True)
