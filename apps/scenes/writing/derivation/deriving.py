"""From a scene's examples to the text of a transform."""

import re
from collections.abc import Iterator, Sequence
from keyword import iskeyword
from typing import Any

from django.utils.translation import gettext as _

from apps.scenes.models import Example, Scene
from apps.scenes.writing.derivation.fitting import VARIABLES, Fit, Fitter
from apps.scenes.writing.derivation.layout import function
from apps.scenes.writing.derivation.sketching import Sketch, by_schema
from apps.scenes.writing.derivation.terms import ANY, Term, fields, terms_of
from apps.tools.checking import Schema

# Derived code uses these names itself.
TAKEN = {"data", "len", "sum", "max", "min", "sorted", "round", "format", "str", "int", "float", *VARIABLES}


def derived(scene: Scene, examples: Sequence[Example], output: Schema | None = None) -> Fit:
    """`output` is the schema of the tool's results, whose titles become labels."""
    root = Term("data", tuple(example.input for example in examples))
    wanted = tuple(ANY if example.expected is None else example.expected for example in examples)
    if any(card is not ANY for card in wanted):
        card = Fitter(terms_of(root)).fit(wanted)
    elif scene.sort.is_drawn:
        card = Sketch(root, dict(titles_in(output))).card(scene.kind)
    else:
        card = by_schema(scene.schema, scene.schema, terms_of(root))
    heading = _("Derived from the examples by mapping fields. Check it before release.")
    return Fit(function(heading, card.code, variables_for(root)), card.unmapped)


def variables_for(root: Term) -> dict[str, str]:
    lists = {term.name: term.code for term in fields(root) if term.holds(list) and not term.guards}
    return {
        code: name
        for name, code in lists.items()
        if re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) and name not in TAKEN and not iskeyword(name)
    }


def titles_in(node: Any) -> Iterator[tuple[str, str]]:
    match node:
        case {"properties": dict(properties)}:
            for key, part in properties.items():
                if isinstance(part, dict) and isinstance(part.get("title"), str):
                    yield key, part["title"]
    if isinstance(node, dict | list):
        for part in node.values() if isinstance(node, dict) else node:
            yield from titles_in(part)
