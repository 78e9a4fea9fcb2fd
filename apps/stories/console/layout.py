"""The editor's form: a tree of rows and controls, laid out from a draft and from the tools' schemas."""

import json
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cached_property
from itertools import count
from typing import Any, get_args

from django.utils.translation import gettext as _

from apps.ads.vocabulary import ENTITY_DIMENSIONS
from apps.core.errors import Problem
from apps.core.punctuation import colon
from apps.stories.console import wording
from apps.stories.console.controls import Choice, Choices, Control, Flag, Lines, Loose, Source, Value, Words
from apps.stories.console.drafts import Draft, Path, holder_of, listed, mapping, place
from apps.stories.console.rows import Row, Rows, within
from apps.stories.console.sources import paths_of, slot_paths
from apps.stories.schemas import UNKNOWN, Shape
from apps.stories.validation import ROWS, Fault
from apps.tools.agents import AGENTS
from apps.tools.inputs import as_text, title_of
from apps.tools.models import Registration, State
from apps.tools.registry import NoSuchTool, find
from apps.tools.rows.table import Aggregate, Condition
from apps.tools.tool import BUILT_IN, Tool

MAX_FIELD_DEPTH = 4


def literals(model: type[Condition | Aggregate], name: str) -> Choices:
    return [(each, each) for each in get_args(model.model_fields[name].annotation)]


class Layout:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.tools: dict[str, Tool | None] = {}
        self.about = [
            Words(("title",), _("Title"), draft.get("title")),
            Words(("description",), _("Description"), draft.get("description")),
        ]
        asked = _("One on each line, as people ask. Write an example value, or {slot} in its place.")
        unlike = _("One on each line: questions that look alike, and that it must not take.")
        self.samples = [
            Lines(("triggers",), _("Trigger samples"), draft.get("triggers"), asked),
            Lines(("counter_samples",), _("Counter-samples"), draft.get("counter_samples"), unlike),
        ]
        self.slots = self.rows(draft, ("slots",), _("Slots"), [("slot", _("Add a slot"))], self.slot)
        names = [path for slot in listed(draft.get("slots")) for path in slot_paths(slot)]
        # It grows as the steps are laid out, so that each is offered only what comes before it.
        self.known: list[tuple[str, list[str]]] = [(_("Slots"), [*names, "today"])]
        self.steps = self.rows(draft, ("steps",), _("Steps"), wording.choices(wording.STEPS), self.step)
        self.reply = self.rows(draft, ("reply",), _("Reply"), wording.choices(wording.PARTS), self.part)
        self.root = Row((), controls=[*self.about, *self.samples], lists=[self.slots, self.steps, self.reply])

    @property
    def carried(self) -> str:
        """The draft goes to the browser and back, with whatever the form has no field for."""
        return json.dumps(self.draft)

    def edited(self, data: Mapping[str, str]) -> Draft:
        draft = deepcopy(self.draft)
        for row in within(self.root):
            for control in [*row.controls, *row.arguments] if isinstance(row, Row) else ():
                control.write(data, draft)
        return draft

    def rearranged(self, order: str) -> tuple[Draft, str]:
        """Carries out `add PLACE KIND`, or `up`, `down` or `remove` and a place. Gives the place to look at next."""
        verb, target, kind, *_rest = *order.split(" "), "", ""
        draft = deepcopy(self.draft)
        piece = next((each for each in within(self.root) if each.place == target), None)
        if verb == "add" and isinstance(piece, Rows) and kind in dict(piece.kinds):
            holder, key = holder_of(draft, piece.path), str(piece.path[-1])
            holder[key] = [*listed(holder.get(key)), self.blank(kind)]
            return draft, place((*piece.path, len(piece.rows)))
        if verb not in ("up", "down", "remove") or not (isinstance(piece, Row) and piece.path):
            raise Problem(_("The editor has no such button. Reload the page."))
        path, index = piece.path[:-1], int(piece.path[-1])
        items = holder_of(draft, path)[str(path[-1])]
        item = items.pop(index)
        if verb == "remove":
            return draft, place(path)
        index = max(index - 1, 0) if verb == "up" else min(index + 1, len(items))
        items.insert(index, item)
        return draft, place((*path, index))

    def blank(self, kind: str) -> Any:
        if kind in ("call", "read"):
            taken = self.carried
            return {"type": kind, "id": next(f"step_{n}" for n in count(1) if f'"step_{n}"' not in taken)}
        others: dict[str, Any] = {"slot": {}, "item": "", "filter": {"op": "="}, "aggregate": {"fn": "sum"}}
        more: Draft = (
            {"items": [""]} if kind in ("advice", "questions") else {"test": {}} if kind in ("branch", "assert") else {}
        )
        return others.get(kind, {"type": kind, **more})

    def point_at(self, faults: list[Fault]) -> None:
        """Each goes to its own field, or else to the nearest thing that holds it."""
        pieces = {piece.place: piece for piece in within(self.root)}
        for fault in faults:
            near = fault.place
            while near not in pieces:
                near = near.rpartition(".")[0]
            rest = fault.place.removeprefix(near).strip(".")
            is_named = rest and rest not in ("test", "arguments")
            pieces[near].errors.append(colon(rest, fault.message) if is_named else fault.message)

    def rows(self, holder: Draft, path: Path, title: str, kinds: Choices, row: Callable[[Any, Path], Row]) -> Rows:
        items = listed(holder.get(str(path[-1])))
        return Rows(path, title, [row(item, (*path, index)) for index, item in enumerate(items)], kinds)

    def slot(self, given: Any, path: Path) -> Row:
        slot = {"type": "id", "required": True, "dimension": "campaign", **mapping(given)}

        def of(key: str, label: str) -> tuple[Path, str, Any]:
            return (*path, key), label, slot.get(key)

        controls = [
            Control(*of("name", _("Name")), _("Letters, digits and _"), mono=True),
            Choice(*of("type", _("Type")), choices=wording.choices(wording.SLOT_TYPES), redraws=True),
            Words(*of("label", _("What people call it"))),
            Flag(*of("required", _("If it is missing")), choices=[("true", _("Ask for it")), ("false", _("Go on"))]),
        ]
        if slot["type"] in ("id", "text") or slot.get("pattern"):
            controls.append(Control(*of("pattern", _("Pattern")), _("Optional, such as SO\\d{6}"), mono=True))
        if slot["type"] == "choice" or slot.get("choices"):
            controls.append(Lines(*of("choices", _("Choices")), _("One on each line")))
        if slot["type"] == "entity":
            dimensions = [(each.value, each.value) for each in ENTITY_DIMENSIONS]
            controls.append(Choice(*of("dimension", _("Dimension")), choices=dimensions))
        kind = Loose if slot["type"] in ("integer", "number") else Control
        hint = _("As it would be asked, such as “last 7 days”") if slot["type"] in ("day", "period") else ""
        return Row(path, _("Slot"), "slot", [*controls, kind(*of("default", _("Default")), hint)])

    def step(self, given: Any, path: Path) -> Row:
        step, sources = mapping(given), list(self.known)
        kind = as_text(step.get("type"))
        row = Row(path, str(wording.STEPS.get(kind, "?")), kind)
        name = Control((*path, "id"), _("Name of its result"), step.get("id"), _("Letters, digits and _"), mono=True)
        match kind:
            case "call":
                tool = self.tool(as_text(step.get("tool")))
                row.controls = [
                    Choice((*path, "tool"), _("Tool"), step.get("tool"), choices=self.offered, redraws=True),
                    name,
                ]
                wanted = Shape.of(tool.parameters) if tool else UNKNOWN
                labels = wording.ARGUMENTS if tool and tool.name in BUILT_IN else {}
                row.arguments = self.fields(
                    wanted, step.get("arguments"), (*path, "arguments"), MAX_FIELD_DEPTH, labels
                )
                row.note = (
                    _("It writes, so the story waits here for the asker to confirm.") if tool and tool.writes else ""
                )
                self.known.append((name.text, paths_of(name.text, Shape.of(tool.output) if tool else UNKNOWN)))
            case "read":
                row.controls = [Source((*path, "source"), _("Rows of"), step.get("source"), sources=sources), name]
                self.query(row, mapping(step.get("query")), (*path, "query"))
                self.known.append((name.text, paths_of(name.text, ROWS)))
            case "assert":
                message = Control((*path, "message"), _("If it does not hold, say"), step.get("message"))
                row.controls = [*self.test(step, path), message]
            case "branch":
                row.controls = self.test(step, path)
                added = []
                for arm, label in wording.choices(wording.ARMS):
                    row.lists.append(self.rows(step, (*path, arm), label, wording.choices(wording.STEPS), self.step))
                    added += self.known[len(sources) :]
                    self.known = list(sources)
                self.known += added
        return row

    def query(self, row: Row, query: Draft, path: Path) -> None:
        def condition(given: Any, at: Path) -> Row:
            each = mapping(given)
            controls = [
                Control((*at, "column"), _("Column"), each.get("column"), mono=True),
                Choice((*at, "op"), _("Comparison"), each.get("op"), choices=literals(Condition, "op")),
                Value((*at, "value"), _("Value"), each.get("value"), sources=list(self.known)),
            ]
            return Row(at, _("Condition"), "filter", controls)

        def aggregate(given: Any, at: Path) -> Row:
            each = mapping(given)
            function = Choice((*at, "fn"), _("Function"), each.get("fn"), choices=literals(Aggregate, "fn"))
            return Row(
                at, _("Total"), "aggregate", [function, Control((*at, "column"), _("Column"), each.get("column"))]
            )

        row.controls += [
            Control(
                (*path, "sort"), _("Sort by"), query.get("sort"), _("A column. With - before it, the largest first.")
            ),
            Loose((*path, "limit"), _("Rows at most"), query.get("limit")),
            Lines((*path, "columns"), _("Columns"), query.get("columns"), _("One on each line")),
            Lines((*path, "group_by"), _("Group by"), query.get("group_by"), _("One on each line")),
        ]
        row.lists = [
            self.rows(query, (*path, "filter"), "", [("filter", _("Add a condition"))], condition),
            self.rows(query, (*path, "aggregate"), "", [("aggregate", _("Add a total"))], aggregate),
        ]

    def test(self, node: Draft, path: Path) -> list[Control]:
        test, at, sources = {"operator": "present", **mapping(node.get("test"))}, (*path, "test"), list(self.known)
        operators = wording.choices(wording.OPERATORS)
        controls = [
            Value((*at, "left"), _("Value to test"), test.get("left"), sources=sources),
            Choice((*at, "operator"), _("Comparison"), test["operator"], choices=operators, redraws=True),
        ]
        if test["operator"] in wording.UNARY:
            return controls
        hint = _('5 is a number, "5" is text, and ["a", "b"] is a list.')
        return [*controls, Value((*at, "right"), _("Compared with"), test.get("right"), hint, sources=sources)]

    def fields(self, wanted: Shape, given: Any, path: Path, depth: int, labels: wording.Labels) -> list[Value]:
        """The required first. One that the tool does not take is shown too, so that it can be cleared."""
        values, declared = mapping(given), mapping(wanted.plain.get("properties"))
        controls = []
        for name in dict.fromkeys([*declared, *values]):
            shape = wanted.inner(declared.get(name))
            title = title_of(shape.plain, name) if shape.plain.get("type") != "object" else name
            control = Value(
                (*path, name),
                str(labels.get(name, title)),
                values.get(name),
                as_text(shape.plain.get("description"))[:200],
                sources=list(self.known),
                schema=shape.plain if depth else {},
                required=name in wanted.plain.get("required", ()),
            )
            if control.is_by_field:
                control.parts = self.fields(shape, control.value, control.path, depth - 1, labels)
            controls.append(control)
        return sorted(controls, key=lambda control: not control.required)

    def part(self, given: Any, path: Path) -> Row:
        part, sources = {"tone": "plain", **mapping(given)}, list(self.known)
        kind = as_text(part.get("type"))
        row = Row(path, str(wording.PARTS.get(kind, "?")), kind, insertable=sources)

        def of(key: str, label: str) -> tuple[Path, str, Any]:
            return (*path, key), label, part.get(key)

        def item(words: Any, at: Path) -> Row:
            return Row(at, kind="item", controls=[Words(at, row.title, words)])

        match kind:
            case "text":
                tones = wording.choices(wording.TONES)
                row.controls = [Words(*of("text", _("Text"))), Choice(*of("tone", _("Style")), choices=tones)]
            case "card":
                row.controls = [
                    Source(*of("step", _("Result to show")), sources=sources[1:]),
                    Words(*of("title", _("Title"))),
                ]
            case "advice" | "questions":
                row.lists = [self.rows(part, (*path, "items"), "", [("item", _("Add a line"))], item)]
            case "knowledge":
                row.controls = [Words(*of("query", _("Link to the documents that answer")))]
            case "terms":
                row.controls = [Words(*of("text", _("Explain the code names in")))]
            case "link":
                address = Control(*of("url", _("Address")), _("It begins with https:// or /"), mono=True)
                row.controls = [Words(*of("label", _("Text"))), address]
            case "branch":
                row.controls, row.insertable, kinds = self.test(part, path), (), wording.choices(wording.PARTS)
                arms = wording.choices(wording.ARMS)
                row.lists = [self.rows(part, (*path, arm), label, kinds, self.part) for arm, label in arms]
        return row

    def tool(self, name: str) -> Tool | None:
        if name not in self.tools:
            try:
                self.tools[name] = find(name)
            except NoSuchTool:
                self.tools[name] = None
        return self.tools[name]

    @cached_property
    def offered(self) -> Choices:
        rows = Registration.objects.filter(state=State.PUBLISHED, tags__overlap=list(AGENTS)).order_by("name")
        return [(row.name, row.name_and_label) for row in rows.only("name", "kind", "label")]
