"""What dispatch among 500 stories adds to a turn. The stories are generated, share their wording, and are embedded."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, product

from django.db import connection

from apps.accounts.models import Member
from apps.agents.envelope import ask_back
from apps.agents.workflow import open_turn, request_for
from apps.jobs.actions import enqueue
from apps.jobs.worker import execute
from apps.search import embedding
from apps.search.embedders import current_embedder
from apps.stories.actions import create_story
from apps.stories.definition import Story
from apps.stories.dispatch import agent
from apps.stories.dispatch.choosing import choice_for
from apps.stories.dispatch.indexing import index_stories
from apps.traces.recorder import Recorder
from benchmarks.harness import fetch_embedder, instance, interleaved, ratio, sized, verdict
from benchmarks.recall import OWNERS, THINGS, VERBS

STORIES, ROUNDS = sized(500, 30), sized(200, 10)
TRIGGERS = {
    "zh": ["{v}{o}{n}的{t}", "{o}{n}的{t}在哪里{v}", "需要{v}{o}{n}的{t}", "{o}{n}的{t}怎么{v}"],
    "en": ["{v} the {t} of {o} {n}", "where do I {v} the {t} of {o} {n}", "need to {v} {o} {n} {t}"],
}
ASKED = {
    "as meant": {"zh": "麻烦帮我{v}一下{o}{n}的{t}吧", "en": "could you please {v} the {t} for my {o} {n}?"},
    "with a further condition": {"zh": "{v}{o}{n}去年在海外的{t}", "en": "{v} the overseas {t} of {o} {n} twice"},
    "unrelated": {"zh": "下雨天{n}路公交车几点收班", "en": "when does bus {n} stop running on a rainy night"},
}


def fill(operator: Member) -> dict[str, list[tuple[str, str]]]:
    """Publishes the stories, and gives each kind of question with the story that it was made from."""
    chance = random.Random(1)
    every = [
        (language, *words)
        for language in TRIGGERS
        for words in product(OWNERS[language].split(), THINGS[language].split(), VERBS[language].split())
    ]
    asked: dict[str, list[tuple[str, str]]] = {kind: [] for kind in ASKED}
    for number, (language, o, t, v) in enumerate(chance.sample(every, STORIES)):
        triggers = [each.format(o=o, t=t, v=v, n="{code}") for each in TRIGGERS[language]]
        content = {"triggers": triggers, "slots": [{"name": "code"}], "reply": [{"type": "text", "text": "{code}"}]}
        create_story(operator, f"story{number}", Story.read(content), publish=True)
        for kind, wordings in ASKED.items():
            question = wordings[language].format(o=o, t=t, v=v, n=f"K{chance.randrange(10**5)}")
            asked[kind].append((question, f"story{number}"))
    execute(enqueue(index_stories(), operator).id)
    connection.cursor().execute("ANALYZE")
    return asked


def dispatching(operator: Member, questions: list[tuple[str, str]], counts: Counter[str]) -> Callable[[], None]:
    """All that stories add to a turn: the choice, and without one the offers."""
    requests = iter([(request_for(open_turn(operator, text), Recorder()), name) for text, name in questions])

    def work() -> None:
        request, name = next(requests)
        if choice := choice_for(request):
            counts["run" if choice.live.name == name else "run wrongly"] += 1
        else:
            usual = ask_back("", [])
            counts["neither" if agent.with_offers(request, usual) is usual else "offered"] += 1

    return work


def main() -> bool:
    fetch_embedder()
    with instance() as operator:
        asked, embedder, met = fill(operator), current_embedder(operator.organisation_id), []
        (cold,) = interleaved(1, dispatching(operator, asked["unrelated"][-1:], Counter()))
        verdict(f"a process's first dispatch among {STORIES} stories", f"{cold.wall:.2f} s")
        for kind, questions in asked.items():
            counts, texts = Counter[str](), cycle(text for text, _name in questions)

            def bare(texts: Iterator[str] = texts) -> None:
                embedding.embed_query(embedder, next(texts))

            ours, theirs = interleaved(ROUNDS, dispatching(operator, questions[:ROUNDS], counts), bare)
            outcomes = ", ".join(f"{number} {outcome}" for outcome, number in counts.items())
            met.append(ratio(f"a question {kind} ({outcomes}), against embedding it", ours, theirs, 2))
        return all(met)


if __name__ == "__main__":
    sys.exit(not main())
