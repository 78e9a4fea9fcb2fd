"""From a question about keywords to an envelope."""

from django.db.models import Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.ads.language.unclear import Unclear
from apps.ads.query.catalog import EMPTY, Catalog, catalog_of
from apps.ads.query.result import Unanswerable
from apps.ads.tools import account_in
from apps.ads.vocabulary import Dimension
from apps.advisor.asking import asking_back
from apps.advisor.keywords import card
from apps.advisor.keywords.cues import FOLLOWS
from apps.advisor.keywords.history import WORDS
from apps.advisor.keywords.proposing import proposed
from apps.advisor.keywords.reading import Wish, follow_up_in, wish_in
from apps.advisor.keywords.suggestions import Suggested
from apps.advisor.keywords.tools import SUGGEST_TOOL
from apps.advisor.wording import worded
from apps.agents.controller import Agent
from apps.agents.envelope import Reply, Request, ask_back, success
from apps.agents.knowledge.agent import call
from apps.agents.models import Turn
from apps.cards.blocks import Question
from apps.phrases.spelling import normalise
from apps.tools.agents import ADVISOR
from apps.tools.tool import BUILT_IN, Arguments
from apps.traces.models import Status, Step
from apps.traces.recorder import Steps

LONGEST_FOLLOW_UP = 60


def catalog_in(request: Request) -> Catalog:
    account = account_in(request.context)
    return catalog_of(account) if account else EMPTY


def understands(request: Request) -> bool:
    return read(request) is not None


def read(request: Request) -> tuple[Wish, Arguments] | None:
    """The wish, and the arguments of the answer that it follows up."""
    text, catalog, today = request.raw_input, catalog_in(request), request.context.today
    if wish := wish_in(text, catalog, today):
        return wish, {}
    turn = request.turn
    if turn.conversation._state.adding or turn.about or len(text) > LONGEST_FOLLOW_UP:
        return None
    wish = follow_up_in(text, catalog, today) if FOLLOWS.search(normalise(text)) else None
    earlier = last_arguments(turn) if wish else None
    return (wish, earlier) if wish and earlier is not None else None


def last_arguments(turn: Turn) -> Arguments | None:
    before = turn.followed().filter(state=Turn.State.DONE)
    steps = Step.objects.filter(trace=Subquery(before.values("trace")[:1]), trace__turn__account=turn.account)
    calls = steps.filter(kind=Step.Kind.TOOL, name=SUGGEST_TOOL, status=Status.SUCCESS)
    return calls.values_list("input", flat=True).last()


def answer(request: Request) -> Steps[Reply]:
    understood, catalog = read(request), catalog_in(request)
    assert understood
    wish, earlier = understood
    try:
        arguments = wish.arguments(earlier)
    except Unclear as problem:
        return asking_back(problem, request.raw_input)
    if not arguments.get("title") and catalog.dimensions.isdisjoint((*WORDS, Dimension.PRODUCT)):
        example = _("keyword ideas for insulated stainless steel water bottle")
        text = _("Paste a product's title, or upload a keyword or search-term report, and I can suggest keywords.")
        return ask_back(text, [Question(label=example, ask=example)])
    try:
        output = yield from call(request, SUGGEST_TOOL, **arguments)
    except Unanswerable as problem:
        return ask_back(str(problem), [])
    found = Suggested.model_validate(output)
    blocks = card.blocks_for(found)
    reply = success("result", output, BUILT_IN[SUGGEST_TOOL].output, blocks)
    if words := proposed(request, found, [found.title] if found.title else found.products, catalog.names):
        reply.envelope.output = found.model_dump(mode="json") | {"model_words": words}
        reply = reply.adding(*card.proposals(words))
    return (yield from worded(request, reply, SUGGEST_TOOL))


AGENT = Agent(
    "keywords",
    rank=7,
    tag=ADVISOR,
    run=answer,
    understands=understands,
    is_selective=True,
    label=gettext_lazy("Keyword agent"),
    description=gettext_lazy("Words to add, to bid up or down and to exclude, from a title and the account's history."),
)
