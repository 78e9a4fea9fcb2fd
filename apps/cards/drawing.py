"""Cards as HTML. Nothing here needs a request, so the socket draws the same as a page."""

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from apps.cards.blocks import Block, Card, Chart, Confirm, Figure, Figures, Markdown, Table
from apps.cards.charts import chart_view
from apps.cards.formats import show
from apps.cards.prose import draw_prose
from apps.cards.tables import table_page
from apps.tools.models import Confirmation


def draw_card(card: Card, base_url: str = "", trace_id: str = "") -> SafeString:
    """`base_url` ends in a slash, and leads to `views.block_response`. Without it, tables neither sort nor page.

    With `trace_id`, the answer's own, figures link to their steps.
    """
    blocks = [draw_block(card, index, base_url, trace_id=trace_id) for index in range(len(card.blocks))]
    return mark_safe(render_to_string("cards/card.html", {"language": card.language, "blocks": blocks}))


def draw_block(
    card: Card, index: int, base_url: str, sort: str = "", page: str = "1", trace_id: str = "", runs: str | None = None
) -> SafeString:
    block = card.blocks[index]
    url = f"{base_url}{index}/" if base_url else ""
    with translation.override(card.language):
        context = {"part": block, "url": url} | worked_out(block, url, sort, page, trace_id, runs)
        return mark_safe(render_to_string(f"cards/{block.type}.html", context))


def worked_out(block: Block, url: str, sort: str, page: str, trace_id: str, runs: str | None) -> dict[str, object]:
    match block:
        case Table():
            return table_page(block, url, sort, page, runs)
        case Chart():
            return chart_view(block)
        case Figures():
            return {"tiles": [tile(figure) for figure in block.items]}
        case Markdown():
            return {"html": draw_prose(block, trace_id)}
        case Confirm():
            # A card is stored once, and its write may have run since.
            found = Confirmation.objects.filter(id=block.id).only("state", "created_at").first()
            return {"state": found.present_state if found else Confirmation.State.EXPIRED}
    return {}


def tile(figure: Figure) -> dict[str, str]:
    rate = figure.change_rate
    change = "" if rate is None else show(rate, "percent", signed=True)
    # By the sign that is shown, so that a change too small to see has no colour.
    way = {"+": "higher", "-": "lower"}.get(change[:1])
    return {
        "label": figure.label,
        "value": show(figure.value, figure.format, figure.currency),
        "previous": "" if figure.previous is None else show(figure.previous, figure.format, figure.currency),
        "change": change,
        "tone": "" if not (way and figure.better) else "success" if way == figure.better else "error",
    }
