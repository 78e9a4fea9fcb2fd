from django.http import Http404, HttpRequest, HttpResponse

from apps.cards.blocks import Card, Table
from apps.cards.drawing import draw_block
from apps.cards.tables import as_sheet
from apps.core.sheets import download


def block_response(request: HttpRequest, card: Card, index: int, base_url: str) -> HttpResponse:
    """Answer `<base_url><index>/`: a page of that table, or its file. The caller has checked who may see the card."""
    table = table_at(card, index)
    sort, runs = request.GET.get("sort", ""), request.GET.get("rows")
    if kind := request.GET.get("download"):
        return table_file(table, kind, sort, runs)
    return HttpResponse(draw_block(card, index, base_url, sort, request.GET.get("page", "1"), runs=runs))


def table_at(card: Card | None, index: int) -> Table:
    table = card.blocks[index] if card and 0 <= index < len(card.blocks) else None
    if not isinstance(table, Table):
        raise Http404
    return table


def table_file(table: Table, kind: str, sort: str, runs: str | None) -> HttpResponse:
    name = table.title or " ".join(column.label for column in table.columns)
    return download(as_sheet(table, sort, runs), name, kind)
