"""A simulated fortnight through the real turn, with a scripted model that errs and askers who misrate."""

import random
import sys
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F

from apps.accounts.actions import add_member
from apps.accounts.models import Member, Role
from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.configuration.settings import Settings
from apps.llm.models import Endpoint
from apps.stories.evolution import evolving
from apps.stories.models import Origin, StoredStory, StoryRun
from apps.traces.actions import rate
from apps.traces.models import Rating, Route, Trace
from benchmarks.harness import fetch_embedder, instance, sized, verdict
from tests.loopback import Web
from tests.scripted import Scripted
from tests.stories.evolution import shop

DAYS, TURNS_A_DAY, ASKERS = sized(14, 3), sized(50, 8), 8
ERRS, RATED, MISRATED = 0.08, 0.7, 0.1
# The scripted model cannot look for a tool that it was not offered, and a day passes in seconds.
SETTINGS = Settings.model_validate({"tools": {"offered": 30}, "guards": {"model_turns_a_minute": 10_000}})
# The commonest kind is asked about three times as often as the rarest.
WEIGHTS = [1 / (rank + 5) for rank in range(len(shop.KINDS))]


@dataclass
class Simulation:
    model: Scripted
    askers: list[Member]
    dice: random.Random

    def turn(self) -> list[str]:
        """What there is to count of it."""
        kind, number = self.dice.choices([*shop.KINDS.values()], WEIGHTS)[0], self.dice.randrange(10_000, 99_999)
        solution, errs = kind.solution(number), self.dice.random() < ERRS
        self.model.play(*(self.mistake(solution) if errs else self.run_of(solution)))
        asker, question = self.dice.choice(self.askers), kind.question(number, self.dice.randrange(12))
        trace = Trace.objects.get(id=answer(open_turn(asker, question), SETTINGS).additionalOutput.trace_id)
        is_right = solution.is_met_by(trace.answer) if trace.route == Route.STORY else not errs
        is_rated, is_misrated = self.dice.random() < RATED, self.dice.random() < MISRATED
        if is_rated:
            rate(asker, trace, Rating.UP if is_right != is_misrated else Rating.DOWN)
        counted = {
            trace.route: True,
            "no model": not self.model.requests,
            "wrong story": trace.route == Route.STORY and not is_right,
            "wrong policy": trace.route == Route.POLICY and errs,
            "wrongly confirmed": trace.route == Route.POLICY and errs and is_rated and is_misrated,
        }
        return [name for name, holds in counted.items() if holds]

    def run_of(self, solution: shop.Solution) -> list[object]:
        return [*solution.calls, ("reply", {"text": self.dice.choice(solution.replies)})]

    def mistake(self, solution: shop.Solution) -> list[object]:
        """It stops early or misreads, in words that the check of figures cannot catch."""
        text = "Nothing is on record for it." if solution.replies[0].isascii() else "系统里查不到记录，请耐心等待。"
        return [*solution.calls[: self.dice.randint(0, len(solution.calls))], ("reply", {"text": text})]


def night(operator: Member) -> None:
    found = evolving.proposals(operator.organisation)
    with transaction.atomic():
        evolving.settle(operator.organisation, found)
    for model in (Trace, StoryRun):
        model.objects.update(created_at=F("created_at") - timedelta(days=1))


def main(seed: int) -> bool:
    if settings.EMBEDDING_MODEL != "none":
        fetch_embedder()
    with instance() as operator, Web().running() as server:
        settings.ALLOW_HOSTS = f"127.0.0.1:{server.server_port}"
        shop.install(operator, server)
        model, organisation = Scripted(server), operator.organisation
        Endpoint.objects.create(
            organisation=organisation, name="scripted", base_url=model.url, model="scripted", is_default=True
        )
        askers = [add_member(organisation, f"asker{each}", Role.ADVERTISER) for each in range(ASKERS)]
        simulation, days = Simulation(model, askers, random.Random(seed)), []
        for number in range(1, DAYS + 1):
            days.append(day := Counter(name for _turn in range(TURNS_A_DAY) for name in simulation.turn()))
            night(operator)
            live = StoredStory.objects.filter(origin=Origin.EVOLVED, release__stable__isnull=False).count()
            shares = f"no model call {day['no model'] / TURNS_A_DAY:.0%}, by a story {day['story'] / TURNS_A_DAY:.0%}"
            print(f"day {number:2}: {shares}, {live} stories live after the night", flush=True)
    total = sum(days, Counter[str]())
    print(f"wrong answers of the model: {total['wrong policy']}, of which rated up: {total['wrongly confirmed']}")
    with_model = 1 - sum(day["no model"] for day in days[-3:]) / (3 * TURNS_A_DAY)
    wrong = total["wrong story"] / max(total["story"], 1)
    return all(
        [
            verdict("turns of the last three days with a model call", f"{with_model:.3f}", with_model, 0.2),
            verdict("wrong story answers", f"{total['wrong story']} / {total['story']} = {wrong:.3f}", wrong, 0.02),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 1))
