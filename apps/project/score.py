"""`adsteward score`: how well a model answers long-tail questions about the demo."""

from statistics import median

from apps.core.errors import Problem
from apps.project import database
from apps.project.terminal import say


def score(endpoint_name: str) -> None:
    with database.of_existing_instance():
        report(endpoint_name)


def report(endpoint_name: str) -> None:
    # Models can be imported only once Django is loaded.
    from apps.agents.scoring.questions import questions
    from apps.agents.scoring.running import outcomes

    asked = []
    for each in outcomes(questions(), endpoint_name):
        mark = "skip" if each.faults is None else "FAIL" if each.faults else "ok"
        say(f"{mark:4}  {each.question.ask}")
        if each.faults != []:
            say(f"      {'; '.join(each.faults or ['the model was not asked'])} ({each.trace.get_absolute_url()})")
        if each.faults is not None:
            asked.append(each)
    if not asked:
        raise Problem("The model was asked none of the questions. The traces say why.")
    right, traces = sum(not each.faults for each in asked), [each.trace for each in asked]
    say(f"\nRight: {right} of {len(asked)} ({right / len(asked):.0%})")
    say(f"Median time: {median(each.duration_ms for each in traces) / 1000:.1f} s")
    say(f"Tokens: {sum(each.prompt_tokens + each.output_tokens for each in traces):,}")
    say(f"Cost: {sum(each.cost for each in traces):,.4f}")
