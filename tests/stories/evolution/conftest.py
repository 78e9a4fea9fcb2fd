from dataclasses import dataclass

import pytest

from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.configuration.settings import Settings
from apps.stories.evolution import evolving, tasks
from apps.traces.actions import rate
from apps.traces.models import Rating, Trace
from tests.stories.evolution import shop

# The scripted model cannot look for a tool that it was not offered.
SETTINGS = Settings(tools={"offered": 30})


@dataclass
class Teacher:
    llm: object
    operator: object
    server: object

    def ask(self, question, *script, by=None, **more):
        self.llm.play(*script)
        said = answer(open_turn(by or self.operator, question, **more), SETTINGS).additionalOutput
        return Trace.objects.get(id=said.trace_id)

    def confirm(self, question, calls, reply, **more):
        trace = self.ask(question, *calls, ("reply", {"text": reply}), **more)
        assert (trace.route, trace.answer) == ("policy", reply), list(trace.steps.values_list("name", "error"))
        rate(trace.member, trace, Rating.UP)
        return trace

    def teach(self, name, numbers=range(1001, 1006), varied=False, reply=None, **more):
        kind, traces = shop.KINDS[name], []
        for number in numbers:
            solution = kind.solution(number)
            text = solution.replies[varied * number % len(solution.replies)]
            text = reply(number, text) if reply else text
            traces.append(self.confirm(kind.question(number, varied * number), solution.calls, text, **more))
        return traces

    def evolve(self):
        organisation = self.operator.organisation
        self.candidates = evolving.settle(organisation, evolving.proposals(organisation))
        return tasks.outcome_of(self.candidates)

    def learn(self):
        outcome = self.evolve()
        assert (len(outcome["admitted"]), outcome["rejected"]) == (1, []), "\n".join(
            f"{each.reason} {each.content} {each.replays[:1]}" for each in self.candidates
        )
        return self.candidates[0].definition


@pytest.fixture
def teacher(llm, operator, scoped, serve):
    shop.install(operator, server := serve())
    return Teacher(llm, operator, server)
