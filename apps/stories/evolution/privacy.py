"""A story serves the whole organisation, so it may hold nothing of the customers whose runs it was made from."""

import re
from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from apps.stories.definition import Say, Story, placed_parts
from apps.stories.evolution import values
from apps.stories.evolution.cases import Case
from apps.stories.evolution.literals import literals_in
from apps.stories.evolution.slotting import is_harmless
from apps.stories.templates import PIECE
from apps.tools.plans import Assertion, Branch, Call, Read, Test, placed
from apps.tools.references import MARK

TITLED = re.compile(r"[一-鿿](?:先生|女士|小姐)|\b(?:Mr|Mrs|Ms)\.? [A-Z][a-z]+")


class Private:
    """What the cases' questions state, the ids, names and dates in their data, and who asked."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.texts = {text for case in cases for text in private_in(case) if len(text) > 1}

    def found_in(self, text: str) -> list[str]:
        text = PIECE.sub(" ", text)
        return [*values.without_names(text, self.texts)[1].values(), *TITLED.findall(text)]

    def cleaned(self, story: Story) -> Story:
        """Without the samples that hold any."""
        kept = {
            name: [each for each in getattr(story, name) if not self.found_in(each)]
            for name in ("triggers", "counter_samples")
        }
        return story.model_copy(update=kept)

    def held_by(self, story: Story) -> list[str]:
        texts = [str(part.text) for _place, part in placed_parts(story.reply) if isinstance(part, Say)]
        texts += [*story.triggers, *story.counter_samples, *(str(slot.label) for slot in story.slots)]
        found = [each for text in texts for each in self.found_in(text)]
        for key, value in constants_of(story):
            if is_private(key, value) or str(value) in self.texts:
                found.append(str(value))
        return list(dict.fromkeys(found))


def is_private(key: str, value: JsonValue) -> bool:
    """A date would go stale, too."""
    text = str(value)
    if isinstance(value, bool) or value in (None, "") or values.STATUS.search(key):
        return False
    return bool(
        values.PERSONAL.search(key) or values.DAY.match(text) or (values.is_name(value) and values.is_code(text))
    )


def private_in(case: Case) -> Iterator[str]:
    yield from (each.text for each in literals_in(case) if not is_harmless(each))
    yield from (case.context.account_name, case.trace.member.name)
    for call in case.calls:
        for path, value in (*values.leaves(call.arguments), *values.leaves(call.output, "output")):
            if values.is_name(value) and is_private(values.key_of(path), value) and ".query." not in f".{path}":
                yield str(value)


def constants_of(story: Story) -> Iterator[tuple[str, JsonValue]]:
    """Each with the name of the parameter or the field that it is for."""
    tests: list[Test] = [part.test for _place, part in placed_parts(story.reply) if part.type == "branch"]
    for _place, step in placed(story.steps):
        given: JsonValue = None
        match step:
            case Call():
                given = step.arguments
            case Read():
                given = [{each.column: each.value} for each in step.query.filter]
            case Assertion() | Branch():
                tests.append(step.test)
        yield from ((values.key_of(path), each) for path, each in values.leaves(given) if not path.endswith(MARK))
    for test in tests:
        yield from (("status", each) for path, each in values.leaves(test.right, "right") if is_text(path, each))


def is_text(path: str, value: JsonValue) -> bool:
    return isinstance(value, str) and not path.endswith(MARK)
