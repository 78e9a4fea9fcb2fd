"""Further words from a model, which knows synonyms that a title lacks. They carry no figures."""

import re

from apps.ads.query.names import Names
from apps.advisor.keywords.matching import Texts, key_of
from apps.advisor.keywords.suggestions import Suggested
from apps.agents.envelope import Request
from apps.agents.guards import admit_to_model, is_allowed
from apps.llm import client
from apps.llm.context.errands import task_prompt
from apps.llm.messages import ModelUnavailable

MOST = 10
BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)、])\s*")
# Letters alone, so that no volume, price or remark can ride along.
PHRASE = re.compile(r"[^\W\d_]{1,20}(?:[ '-][^\W\d_]{1,20}){0,4}")


def proposed(request: Request, found: Suggested, titles: list[str], names: Names) -> list[str]:
    settings = request.context.settings
    is_wanted = titles and "add" in found.kinds and settings.advisor.written
    if not (is_wanted and client.endpoint_for(settings.models, "policy")):
        return []
    listed = [row.word for row in found.rows if row.kind == "add"]
    try:
        admit_to_model(request)
        prompt = task_prompt(settings, "keywords", {"titles": [*titles], "listed": [*listed[:40]]})
        text = client.complete(settings.models, "policy", prompt, request.recorder).text
    except ModelUnavailable:
        return []
    lines = [BULLET.sub("", line).strip() for line in text.splitlines()]
    words = list({key_of(line): line for line in lines if PHRASE.fullmatch(line)}.values())
    texts, known = Texts(words), set(map(key_of, listed))
    blocked = {place for row in found.rows if row.kind == "exclude" for place in texts.holding(row.word)}
    return [
        word
        for place, word in enumerate(words)
        # A word that the reports know has a history, and has been judged by it.
        if place not in blocked and key_of(word) not in known and key_of(word) not in names.whole
        if is_allowed(word, settings.guards)
    ][:MOST]
