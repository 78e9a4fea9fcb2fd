"""One story from a group's runs: a tree of branches, each ending in the reply that most of its runs agree with."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice, product

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.errors import Problem
from apps.stories.definition import MAX_SAMPLES, Either, Part, Say, Show, Slot, Story
from apps.stories.evolution import conditions, flow, rows, slotting, values
from apps.stories.evolution.agreement import difference
from apps.stories.evolution.cases import Case
from apps.stories.evolution.conditions import Split
from apps.stories.evolution.flow import Run
from apps.stories.evolution.templating import Templating
from apps.stories.templates import literal, placeholders, render
from apps.tools.plans import Assertion, Branch, PlanStep, Test
from apps.tools.references import paths_in, reference

# The latest cases teach. All of them are replayed.
MOST_RUNS = 60
FEWEST_A_SIDE, DEEPEST = 2, 4
# The most that chance may explain of a threshold: one that settles both sides, one side, or only a wording.
CHANCE, CHANCE_OF_PART, CHANCE_OF_WORDING = 0.35, 0.1, 0.05
# Advice is taken to hold from half the least figure seen to twice the greatest. A judgement holds only among them.
ADVICE_SLACK = 2
LONGEST_REPLY = 2000
# A story has only so many steps.
MOST_RIVALS, MOST_EMPTY = 2, 5


class Underivable(Problem):
    """No story can be made of these runs."""


@dataclass(eq=False)
class Draft:
    """A reply that was made from one run."""

    run: Run
    template: str
    reply: rows.Reply
    agreeing: set[Run] = field(default_factory=set)

    @cached_property
    def paths(self) -> list[str]:
        write = [id for id, call in self.run.calls.items() if call.waits]
        return list(dict.fromkeys([*(path for each in placeholders(self.template) for path in each.paths), *write]))

    @cached_property
    def ratios(self) -> list[JsonValue]:
        return [] if self.reply.listed else conditions.ratios_in(self.template)


@dataclass(frozen=True)
class Way:
    """What the branches above have settled."""

    done: frozenset[str] = frozenset()
    tested: frozenset[str] = frozenset()
    # The words that go with their sides, and so need no further guard.
    explained: frozenset[str] = frozenset()
    depth: int = 0


@dataclass(frozen=True)
class General:
    story: Story
    # The run that its first reply was made from, and the numbers of that run's steps which it keeps.
    example: Case
    kept: list[int]


def generalise(cases: Sequence[Case], neighbours: Sequence[Case] = ()) -> General:
    """It has no title yet, and has been replayed on nothing. `neighbours` become its counter-samples."""
    bound = slotting.bound_in(cases[-MOST_RUNS:])
    slots = slotting.slots_of(bound)
    learner = Learner([flow.run_of(case, literals, slots) for case, literals in bound.items()])
    steps, reply = learner.grown(learner.runs, Way())
    slots = [slot for slot in slots if is_used(slot, learner.used)]
    names = {slot.name for slot in slots}
    supporters = [run for run in learner.runs if run in learner.supporters]
    asked = Counter(
        slotting.sample_of(run.case, {k: v for k, v in run.bound.items() if k in names}) for run in supporters
    )
    triggers = [text for text, _count in asked.most_common() if is_sample(text)][:MAX_SAMPLES]
    others = dict.fromkeys(slotting.sample_of(case, {}) for case in neighbours)
    counter_samples = [text for text in others if is_sample(text) and text not in triggers][:MAX_SAMPLES]
    content = {"triggers": triggers, "counter_samples": counter_samples, "slots": slots, "steps": steps, "reply": reply}
    example = learner.examples[0]
    kept = [number for id, call in example.calls.items() if id in learner.used for number in call.numbers]
    return General(Story.read(Story.model_construct(**content).dump()), example.case, kept)  # type: ignore[arg-type]


def is_used(slot: Slot, used: set[str]) -> bool:
    return bool(used & {slot.name, f"{slot.name}_before", f"{slot.name}_days"})


def is_sample(text: str) -> bool:
    return len(text) <= 300 and any(map(str.isalpha, re.sub(r"\{\w+\}", "", text)))


class Learner:
    def __init__(self, runs: list[Run]) -> None:
        self.runs, self.steps = runs, flow.general_steps(runs)
        # The slots and steps that the story reads, the runs that its replies agree with, and those they were made from.
        self.used: set[str] = set()
        self.supporters: set[Run] = set()
        self.examples: list[Run] = []
        templating = Templating(runs)
        self.templates = {run: "" if run.case.write else templating.template_of(run) for run in runs}
        drafts: dict[str, Draft] = {}
        for run, template in self.templates.items():
            if run.calls and len(template) <= LONGEST_REPLY and template not in drafts:
                drafts[template] = draft = Draft(run, template, self.reply_of(template, run))
                draft.agreeing = {each for each in runs if self.agrees(draft, each)}
        self.drafts = {run: drafts[template] for run, template in self.templates.items() if template in drafts}
        if not self.drafts:
            raise Underivable(_("Its answers were not drawn from any tool's output."))

    def reply_of(self, template: str, run: Run) -> rows.Reply:
        if written := next((id for id, call in run.calls.items() if call.waits), None):
            return rows.Reply([Say(text=_("Done.")), Show(step=written)])
        return rows.reply_of(template, run)

    def agrees(self, draft: Draft, run: Run) -> bool:
        if not all(flow.has_made(run, self.steps[id]) for id in flow.needed(draft.paths, self.steps)):
            return False
        if draft.run.case.write or run.case.write:
            return bool(draft.run.case.write and run.case.write)
        try:
            return not difference(run.reader.read("\n".join(sentences(draft.reply.parts, run))), run.conclusion)
        except Problem:
            return False

    def best(self, runs: Sequence[Run]) -> tuple[Draft | None, list[Run]]:
        """Of those that most runs agree with, the commonest, and then the one that says least beyond its figures."""
        among, usual = set(runs), Counter(self.drafts[run] for run in runs if run in self.drafts)
        best = max(
            usual,
            key=lambda each: (
                len(each.agreeing & among),
                usual[each],
                len(each.paths),
                -len(each.run.conclusion.words),
            ),
            default=None,
        )
        return best, [run for run in runs if best and run in best.agreeing]

    def split(self, runs: Sequence[Run], way: Way) -> Split | None:
        drafts = [self.drafts[run] for run in runs if run in self.drafts]
        quoted = [path for draft in drafts for path in draft.paths if values.root_of(path) in self.steps]
        ratios = list({repr(each): each for draft in drafts for each in draft.ratios}.values())
        whole, found = len(self.best(runs)[1]), []
        for split in conditions.splits_of(runs, quoted, ratios):
            if min(len(split.then), len(split.otherwise)) < FEWEST_A_SIDE or split.chance > CHANCE:
                continue
            sides = [len(self.best(side)[1]) for side in (split.then, split.otherwise)]
            clean = [sides[0] == len(split.then), sides[1] == len(split.otherwise)]
            is_clean = all(clean) or (any(clean) and split.chance <= CHANCE_OF_PART)
            is_marked = split.chance <= CHANCE_OF_WORDING and bool(markers_of(split))
            gain = sum(sides) - whole
            if min(sides) >= FEWEST_A_SIDE and (is_clean or not split.chance) and gain + is_marked > 0:
                found.append((gain, split))
        if not found or way.depth >= DEEPEST:
            return None
        best = max(found, key=lambda each: each[0])[1]
        rivals = [
            each
            for _gain, each in found
            if best.chance and each.chance and each is not best and each.paths[0] in quoted
            if (each.then, each.otherwise) in ((best.then, best.otherwise), (best.otherwise, best.then))
        ]
        return replace(best, rivals=tuple(rivals[:MOST_RIVALS]))

    def grown(self, runs: Sequence[Run], way: Way) -> tuple[list[PlanStep], list[Part]]:
        if not (split := self.split(runs, way)):
            return self.leaf(runs, way)
        ids = self.taken(split.paths, way)
        below = Way(
            way.done | set(ids), way.tested | set(split.paths), way.explained | markers_of(split), way.depth + 1
        )
        (then, says), (otherwise, else_says) = self.grown(split.then, below), self.grown(split.otherwise, below)
        then = [each for each in then if not (isinstance(each, Assertion) and each.test == split.test)]
        for steps, side in ((then, split.then), (otherwise, split.otherwise)):
            steps[:0] = [each for each in map(assertion, split.bounds_of(side)) if each not in steps]
        branch = [Branch(test=split.test, then=then, otherwise=otherwise)] if then or otherwise else []
        return [*(self.steps[id] for id in ids), *branch], [Either(test=split.test, then=says, otherwise=else_says)]

    def taken(self, paths: Sequence[str], way: Way) -> list[str]:
        """The steps that these paths need, and that have not run."""
        ids = flow.needed(paths, self.steps)
        read = [*paths, *(path for id in ids for path in flow.paths_of(self.steps[id]))]
        self.used |= set(map(values.root_of, read))
        return [id for id in ids if id not in way.done]

    def leaf(self, runs: Sequence[Run], way: Way) -> tuple[list[PlanStep], list[Part]]:
        draft, agreeing = self.best(runs)
        if not (draft and agreeing):
            raise Underivable(_("Its runs do not make the same calls for the same question."))
        self.supporters |= set(agreeing)
        self.examples.append(next((run for run in agreeing if self.drafts.get(run) is draft), agreeing[0]))
        ids = {*way.done, *flow.needed(draft.paths, self.steps)}
        if not ids:
            # A bare verdict rests on whatever all its runs looked at, or of that, on what concerns the question.
            shared = [id for id in draft.run.calls if id in self.steps and all(id in run.calls for run in agreeing)]
            ids = set(flow.needed([id for id in shared if flow.paths_of(self.steps[id])] or shared, self.steps))
        guards = list({repr(each): each for each in self.guards(draft, agreeing, ids, way)}.values())
        guarded = [path for each in guards for path in paths_in([each.left, each.right])]
        if not (way.depth or flow.needed([*draft.paths, *guarded], self.steps)):
            raise Underivable(_("Its conclusion cannot be derived from what the tools returned."))
        # A write comes after every check.
        write = [id for id, call in draft.run.calls.items() if call.waits]
        steps = self.taken([*draft.paths, *guarded], way)
        reads, writes = ([self.steps[id] for id in steps if (id in write) == side] for side in (False, True))
        return [*reads, *map(assertion, guards), *writes], draft.reply.parts

    def guards(self, draft: Draft, runs: list[Run], ids: set[str], way: Way) -> Iterator[Test]:
        """A verdict that was the same in all these runs may still depend on a value."""
        said = draft.run.conclusion
        unexplained = set(said.words) - way.explained - said.asked
        is_judged = not draft.run.case.write and any(each[-1] in "+-" for each in unexplained)
        is_advised = not way.depth and bool(said.remarks) and not draft.run.case.write
        quoted = [path for path in draft.paths if values.root_of(path) in self.steps and "." in path]
        fields = [path for path in conditions.fields_of(runs) if values.root_of(path) in ids]
        outside_rows = [each for each in fields if not re.search(r"\.0\b", each)]
        for path in outside_rows:
            if path not in quoted or is_judged or (said.remarks and values.STATUS.search(values.key_of(path))):
                yield from (each for each in conditions.status_guards(path, runs) if is_open(each, way))
            if path not in way.tested and (
                not quoted or is_judged or any(each.startswith(f"{path}.") for each in quoted)
            ):
                yield from conditions.presence_guards(path, runs)
        unsaid = (each for each in outside_rows if each not in way.tested and (is_judged or each not in quoted))
        yield from islice((each for path in unsaid for each in conditions.emptiness_guards(path, runs)), MOST_EMPTY)
        if draft.reply.listed:
            yield conditions.condition_on(f"{draft.reply.listed}.{rows.MOST_ROWS}", "absent")
        else:
            yield from conditions.row_guards(quoted, runs)
        for hole in placeholders(draft.template):
            if "-" in hole.signs and len(hole.paths) == 2 and not hole.format.startswith("+"):
                yield from conditions.order_guards(hole.paths[0], hole.paths[1], runs)
        figures = [each for each in quoted or ([] if way.depth else fields) if is_figure(each, runs)]
        figures = [
            each
            for each in figures
            if each not in way.tested and not (draft.reply.listed and rows.ROW.match(f"{{{each}}}"))
        ]
        if is_judged or (is_advised and not quoted):
            for left, right in combinations(figures[:3], 2):
                yield from conditions.order_guards(left, right, runs)
        if is_judged and quoted:
            limits = [each for each in outside_rows if each not in quoted and is_figure(each, runs)]
            for left, right in product(figures[:2], limits[:2]):
                yield from conditions.order_guards(left, right, runs)
        ratios = [each for each in draft.ratios if not way.tested.issuperset(paths_in(each))]
        # Of a figure that is said only as part of a rate, it is the rate that counts.
        alone = {path for hole in placeholders(draft.template) if "/" not in hole.signs for path in hole.paths}
        measures = [*ratios, *(reference(each) for each in figures if each in alone or each not in paths_in(ratios))]
        for measure in measures[:4] if is_judged or is_advised else ():
            yield from conditions.range_guards(measure, runs, 1 if is_judged else ADVICE_SLACK)


def is_open(guard: Test, way: Way) -> bool:
    """A branch on a yes or no leaves no third value to guard against."""
    return not (isinstance(guard.right, bool) and way.tested & set(paths_in(guard.left)))


def is_figure(path: str, runs: Sequence[Run]) -> bool:
    key = values.key_of(path)
    return all(conditions.is_number(run.at(path)) for run in runs) and not (
        values.PERSONAL.search(key) or values.STATUS.search(key)
    )


def markers_of(split: Split) -> frozenset[str]:
    """The words that every run of one side has, and none of the other."""
    then, otherwise = ([set(run.conclusion.words) for run in side] for side in (split.then, split.otherwise))
    return frozenset(
        word
        for ours, theirs in ((then, otherwise), (otherwise, then))
        for word in set.intersection(*ours) - set[str]().union(*theirs)
    )


def sentences(parts: Sequence[Part], run: Run) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Either) and part.test.holds(run.known):
            yield from sentences(part.then, run)
        elif isinstance(part, Say):
            yield render(str(part.text), run.known)


def assertion(test: Test) -> Assertion:
    message = _("%(path)s is unlike what the confirmed cases had.") % {"path": next(iter(paths_in(test.left)))}
    return Assertion(test=test, message=literal(message))
