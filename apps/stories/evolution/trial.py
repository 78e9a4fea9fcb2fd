"""A group's story, its replay on all the group's cases, and whether that admits it. Nothing is stored here."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils import translation
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.stories.definition import Story
from apps.stories.evolution.cases import Case
from apps.stories.evolution.generalising import generalise
from apps.stories.evolution.grouping import FEWEST_CASES
from apps.stories.evolution.models import Replayed
from apps.stories.evolution.naming import title_of
from apps.stories.evolution.privacy import Private
from apps.stories.evolution.replay import judge
from apps.stories.validation import faults_of
from apps.tools.registry import find

# Agreement must be above it.
BAR = 0.9
FEWEST_ASKERS = 3


@dataclass
class Trial:
    cases: Sequence[Case]
    story: Story | None = None
    replays: list[Replayed] = field(default_factory=list)
    example: Case | None = None
    kept: list[int] = field(default_factory=list)
    # Blank when it is admitted.
    rejection: str = ""

    @property
    def agreeing(self) -> list[Case]:
        return [case for case, each in zip(self.cases, self.replays, strict=True) if not each.difference]


def tried(cases: Sequence[Case], neighbours: Sequence[Case] = ()) -> Trial:
    try:
        # Its assertions' messages are for those who ask in this language.
        with translation.override(cases[0].language):
            general = generalise(cases, neighbours)
    except Problem as problem:
        return without_story(cases, str(problem))
    private = Private([*cases, *neighbours])
    story = private.cleaned(general.story)
    story.title = title_of(story.triggers[0]) if story.triggers else ""
    trial = replayed(story, cases)
    trial.example, trial.kept = general.example, general.kept
    if not trial.rejection and (held := private.held_by(story)):
        trial.rejection = _("It would hold a customer's own data: %(values)s.") % {"values": _(", ").join(held[:5])}
    if not trial.rejection and (faults := faults_of(story)):
        trial.rejection = " ".join(map(str, faults[:3]))
    return trial


def without_story(cases: Sequence[Case], reason: str) -> Trial:
    replays = [
        Replayed(
            trace_id=each.trace.id, question=each.question, confirmed=each.trace.answer, answer="", difference=reason
        )
        for each in cases
    ]
    return Trial(cases, replays=replays, example=cases[-1], rejection=reason)


def replayed(story: Story, cases: Sequence[Case]) -> Trial:
    trial = Trial(cases, story, [judge(story, each) for each in cases], cases[-1])
    facts = {"agreeing": len(trial.agreeing), "cases": len(cases), "fewest": FEWEST_CASES}
    if len(cases) < FEWEST_CASES:
        trial.rejection = _("It has %(cases)d confirmed cases, and needs %(fewest)d.") % facts
    elif len(trial.agreeing) <= BAR * len(cases):
        trial.rejection = (
            _("It agrees with %(agreeing)d of %(cases)d confirmed cases, and needs over nine in ten.") % facts
        )
    return trial


def why_it_waits(trial: Trial, needs_approval: bool) -> str:
    """Blank when it may go live by itself."""
    assert trial.story
    if needs_approval:
        return _("The organisation has every learnt story approved first.")
    if any(find(name).writes for name in trial.story.tools):
        return _("It uses a tool that makes a change.")
    # One word from staff does not vouch for what a single asker rated up beside it.
    by_staff = sum(each.by_staff for each in trial.agreeing)
    if by_staff < FEWEST_CASES and len({each.trace.member_id for each in trial.agreeing}) < FEWEST_ASKERS:
        return _("Its cases were confirmed neither by staff nor by three different askers.")
    return ""
