"""A story's reply, as the blocks of a card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.ads.tools import account_in
from apps.agents.knowledge import agent as knowledge
from apps.agents.knowledge.quotes import link_to
from apps.agents.tools.drawers import drawn
from apps.cards.blocks import Block, Buttons, Items, Link, Links, Question, Text
from apps.cards.default import default_blocks
from apps.core.errors import Problem
from apps.knowledge.glossary.lookup import terms_in
from apps.knowledge.retrieval import MAX_QUERY
from apps.knowledge.tools import SEARCH_TOOL, Searched
from apps.stories.definition import Advise, Cite, Define, Either, Part, Point, Say, Show, Suggest, Words, said
from apps.stories.templates import render
from apps.tools import plans
from apps.tools.references import look_up
from apps.tools.tool import Context
from apps.traces.recorder import Recorder, Steps

MOST_LINKS = 3


@dataclass
class Replying:
    known: Mapping[str, JsonValue]
    outcomes: Sequence[plans.Outcome]
    context: Context
    call: plans.Answerer
    recorder: Recorder
    sentences: list[str] = field(default_factory=list)
    shown: list[plans.Outcome] = field(default_factory=list)
    # Of the part in hand.
    place: str = "reply"

    def filled(self, words: Words) -> str:
        account = account_in(self.context)
        return render(said(words), self.known, account.currency if account else "")

    def leniently(self, template: str) -> str:
        """A broken assertion's message may name the very value that is missing."""
        try:
            return self.filled(template)
        except Problem as problem:
            return str(problem)

    def blocks(self, parts: Sequence[Part], within: str = "reply") -> Steps[list[Block]]:
        blocks: list[Block] = []
        for number, part in enumerate(parts, 1):
            self.place = f"{within}.{number}"
            match part:
                case Either():
                    side = "then" if part.test.holds(self.known) else "otherwise"
                    blocks += yield from self.blocks(getattr(part, side), f"{self.place}.{side}")
                case Say():
                    self.sentences.append(text := self.filled(part.text))
                    blocks.append(Text(text=text, tone=part.tone))
                case Advise():
                    self.sentences += (items := [*map(self.filled, part.items)])
                    blocks.append(Items(title=_("What to do"), items=items, ordered=len(items) > 1, is_worded=True))
                case Suggest():
                    blocks.append(Buttons(items=[Question(label=ask, ask=ask) for ask in map(self.filled, part.items)]))
                case Point():
                    blocks.append(Links(items=[Link(label=self.filled(part.label), url=part.url)]))
                case Show():
                    blocks += self.card(part)
                case Define():
                    blocks += self.definitions(self.filled(part.text))
                case Cite():
                    blocks += yield from self.links(self.filled(part.query))
        return blocks

    def card(self, part: Show) -> list[Block]:
        value = look_up(part.step, self.known)
        made = next((each for each in self.outcomes if getattr(each.step, "id", None) == part.step), None)
        blocks = (
            drawn(made.tool, value, self.context, self.recorder) if made and made.tool else default_blocks(value, {})
        )
        self.shown += [made] if made else []
        title = self.filled(part.title)
        return [Text(text=title, tone="heading"), *blocks] if title and blocks else blocks

    def definitions(self, text: str) -> list[Block]:
        """A code name may be defined in both languages."""
        is_chinese = knowledge.is_chinese(_("What to do"))
        terms = [each for each in terms_in(text, self.context.member) if each.definition]
        terms.sort(key=lambda each: knowledge.is_chinese(each.definition) == is_chinese)
        line = _("%(term)s: %(definition)s")
        return [
            Text(text=line % {"term": each.said, "definition": each.definition}, tone="note")
            for each in {each.said: each for each in terms}.values()
        ]

    def links(self, query: str) -> Steps[list[Block]]:
        """The answer stands without them."""
        if not knowledge.searchable_by(self.context).exists():
            return []
        found: dict[str, JsonValue] = {}
        search = plans.Call(id="found", tool=SEARCH_TOOL, arguments={"query": query[:MAX_QUERY]})
        try:
            yield from plans.run([search], found, self.call, self.recorder)
        except Problem:
            return []
        hits = {hit.document_id: hit for hit in Searched.model_validate(found["found"]).cited}
        return [Links(items=[*map(link_to, hits.values())][:MOST_LINKS])] if hits else []
