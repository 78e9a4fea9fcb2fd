"""What is wrong with a story, against the tools' schemas. A version with a fault cannot be in force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.punctuation import colon, commas
from apps.core.text import fold
from apps.releases.models import Version
from apps.stories import slots
from apps.stories.comparisons import mismatch_of
from apps.stories.definition import (
    Advise,
    Cite,
    Define,
    Either,
    Part,
    Point,
    Say,
    Show,
    Story,
    Suggest,
    Words,
    versions_of,
)
from apps.stories.schemas import UNKNOWN, Shape, misfits_of
from apps.stories.templates import BadTemplate, placeholders
from apps.tools.agents import AGENTS
from apps.tools.checking import closed
from apps.tools.plans import Assertion, Branch, Call, PlanStep, Read, Test, placed
from apps.tools.references import path_of, paths_in
from apps.tools.registry import NoSuchTool, find

ROWS = Shape.of({"type": "object", "properties": {"total_rows": {"type": "integer"}, "rows": {"type": "array"}}})
NAMED = 10

Scope = dict[str, Shape]


@dataclass(frozen=True)
class Fault:
    # Such as `steps.2.then.1.arguments.order_id`, counted from 1.
    place: str
    message: str

    def __str__(self) -> str:
        return colon(self.place, self.message)


def objections(version: Version) -> list[str]:
    return [str(each) for each in faults_of(Story.model_validate(version.content))[:NAMED]]


def faults_of(story: Story) -> list[Fault]:
    check = Check({step.id: place for place, step in placed(story.steps) if isinstance(step, Call | Read)})
    scope: Scope = {"today": Shape.of({"type": "string"})}
    for number, slot in enumerate(story.slots, 1):
        check.faults += [Fault(f"slots.{number}", each) for each in slots.faults_of(slot)]
        for name, schema in slots.schemas_of(slot).items():
            check.name(name, Shape.of(schema), scope, f"slots.{number}")
    check.faults += sample_faults(story)
    check.steps(story.steps, scope, "steps")
    if not story.reply:
        check.fault("reply", _("A story needs a reply."))
    check.parts(story.reply, scope, "reply")
    return list(dict.fromkeys(check.faults))


def sample_faults(story: Story) -> Iterator[Fault]:
    if not story.triggers:
        yield Fault("triggers", _("A story needs at least one trigger sample."))
    names = {slot.name for slot in story.slots}
    for field_name in ("triggers", "counter_samples"):
        for number, text in enumerate(getattr(story, field_name), 1):
            place = f"{field_name}.{number}"
            for name in set(slots.HOLE.findall(text)) - names:
                yield Fault(place, _("There is no slot named %(name)s.") % {"name": name})
            if not any(map(str.isalpha, slots.HOLE.sub("", text))):
                yield Fault(place, _("A sample needs words besides its values."))
            if field_name != "triggers" and fold(text) in map(fold, story.triggers):
                yield Fault(place, _("“%(text)s” is given as two kinds of sample.") % {"text": text})


@dataclass
class Check:
    # The place of every step, by its id.
    ids: dict[str, str]
    faults: list[Fault] = field(default_factory=list)
    # For each branch among the steps: its test, and what each side adds to the scope.
    arms: list[tuple[Test, dict[str, Scope]]] = field(default_factory=list)
    # Every name on any way to here. It is wider than the scope, which has what is known on all of them.
    taken: set[str] = field(default_factory=set)

    def fault(self, place: str, message: str) -> None:
        self.faults.append(Fault(place, message))

    def name(self, name: str, shape: Shape, scope: Scope, place: str) -> None:
        if name in scope or name in self.taken:
            self.fault(place, _("The name %(name)s is taken.") % {"name": name})
        scope[name] = shape
        self.taken.add(name)

    def path(self, path: str, scope: Scope, place: str) -> Shape:
        name, *parts = path.split(".")
        if name not in scope:
            message = (
                _("%(name)s has not run by then: it comes later, or in another branch.")
                if name in self.ids
                else _("There is no slot or step named %(name)s.")
            )
            self.fault(place, message % {"name": name[:80]})
            return UNKNOWN
        shape = scope[name]
        for part in parts:
            if not (inner := shape.at(part)):
                facts = {"name": name, "field": part[:80], "fields": commas(shape.fields[:30]) or "—"}
                self.fault(place, _("%(name)s has no field %(field)s there. It has: %(fields)s.") % facts)
                return UNKNOWN
            shape = inner
        return shape

    def value(self, value: JsonValue, scope: Scope, place: str) -> Shape:
        """What it gives, if it is one reference."""
        shapes = [self.path(path, scope, place) for path in paths_in(value)]
        return shapes[0] if path_of(value) is not None else UNKNOWN

    def test(self, test: Test, scope: Scope, place: str) -> None:
        # Whether another branch's step has run is a fair question.
        asks_if_run = test.operator in ("present", "absent") and path_of(test.left) in self.taken
        left = UNKNOWN if asks_if_run else self.value(test.left, scope, f"{place}.test.left")
        right = self.value(test.right, scope, f"{place}.test.right")
        if not any(paths_in([test.left, test.right])):
            self.fault(f"{place}.test", _("A test must refer to a slot or a step."))
        elif mismatch := mismatch_of(test, (left.type, right.type)):
            self.fault(f"{place}.test.right", mismatch)

    def words(self, words: Words, scope: Scope, place: str) -> None:
        for template in versions_of(words):
            try:
                for path in [path for each in placeholders(template) for path in each.paths]:
                    self.path(path, scope, place)
            except BadTemplate as problem:
                self.fault(place, str(problem))

    def sides(self, test: Test, scope: Scope) -> Iterator[tuple[str, Scope]]:
        """What each side of a test may use."""
        for side in ("then", "otherwise"):
            inner = dict(scope)
            for earlier, added in self.arms:
                inner |= added[side] if earlier == test else {}
                ran = (
                    path_of(test.left)
                    if (test.operator, side) in (("present", "then"), ("absent", "otherwise"))
                    else ""
                )
                inner |= {name: shape for each in added.values() for name, shape in each.items() if name == ran}
            yield side, inner

    def steps(self, steps: Sequence[PlanStep], scope: Scope, within: str) -> None:
        for number, step in enumerate(steps, 1):
            place = f"{within}.{number}"
            match step:
                case Call():
                    self.name(step.id, self.call(step, scope, place), scope, f"{place}.id")
                case Read():
                    self.path(step.source, scope, f"{place}.source")
                    self.value([each.value for each in step.query.filter], scope, f"{place}.query.filter")
                    self.name(step.id, ROWS, scope, f"{place}.id")
                case Assertion():
                    self.test(step.test, scope, place)
                    self.words(step.message, scope, f"{place}.message")
                case Branch():
                    self.branch(step, scope, place)

    def branch(self, step: Branch, scope: Scope, place: str) -> None:
        self.test(step.test, scope, place)
        before, taken, added = set(self.taken), set(), {}
        for side, inner in self.sides(step.test, scope):
            self.taken = set(before)
            self.steps(getattr(step, side), inner, f"{place}.{side}")
            added[side] = {name: shape for name, shape in inner.items() if name not in scope}
            taken |= self.taken
        self.taken = taken
        self.arms.append((step.test, added))
        for name, shape in added["then"].items():
            if name in added["otherwise"]:
                scope[name] = shape if shape == added["otherwise"][name] else UNKNOWN

    def call(self, step: Call, scope: Scope, place: str) -> Shape:
        shapes = {
            path: self.path(path, scope, f"{place}.arguments.{name}")
            for name, value in step.arguments.items()
            for path in paths_in(value)
        }
        try:
            tool = find(step.tool)
        except NoSuchTool as problem:
            self.fault(f"{place}.tool", str(problem))
            return UNKNOWN
        if not set(AGENTS) & set(tool.grants.tags):
            message = _("%(tool)s is offered neither to chat nor to stories. Give it one of those tags.")
            self.fault(f"{place}.tool", message % {"tool": tool.name})
        wanted = Shape.of(closed(tool.parameters))
        self.faults += [Fault(*each) for each in misfits_of(step.arguments, wanted, shapes, f"{place}.arguments")]
        return Shape.of(tool.output)

    def parts(self, parts: Sequence[Part], scope: Scope, within: str) -> None:
        for number, part in enumerate(parts, 1):
            place = f"{within}.{number}"
            match part:
                case Say(text=words) | Define(text=words) | Cite(query=words) | Point(label=words):
                    self.words(words, scope, place)
                case Advise() | Suggest():
                    for at, words in enumerate(part.items, 1):
                        self.words(words, scope, f"{place}.items.{at}")
                case Show():
                    self.path(part.step, scope, f"{place}.step")
                    self.words(part.title, scope, f"{place}.title")
                case Either():
                    self.test(part.test, scope, place)
                    for side, inner in self.sides(part.test, scope):
                        self.parts(getattr(part, side), inner, f"{place}.{side}")
