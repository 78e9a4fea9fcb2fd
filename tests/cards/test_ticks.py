import io
import re

import openpyxl
import pytest
from django_scopes import scope

from apps.cards.drawing import draw_card
from apps.core.errors import Problem
from tests.cards.samples import card, table
from tests.cards.test_tables import get
from tests.chat.routes import answered

WORDS = table([(f"word {n:02}", n) for n in range(24)] + [("=1+1", 24)]) | {"tickable": True}


def boxes(html):
    return {int(place): bool(checked) for place, checked in re.findall(r'data-tick="(\d+)"( checked)?', html)}


def first_column(response):
    return [line.split(",")[0] for line in response.content.decode("utf-8-sig").splitlines()[1:]]


def test_every_row_is_ticked_at_first():
    assert boxes(get(WORDS).text) == dict.fromkeys(range(10), True)
    assert len(first_column(get(WORDS, download="csv"))) == 25


def test_a_tick_stays_with_its_row_when_sorted_and_paged():
    html = get(WORDS, sort="-spend", page=2, rows="0,5-6,24").text
    assert boxes(html) == {place: place in (5, 6) for place in range(14, 4, -1)}
    assert 'name="rows" value="0,5-6,24"' in html


def test_a_download_holds_the_ticked_rows_in_order_and_formulas_stay_text():
    assert first_column(get(WORDS, download="csv", sort="-spend", rows="1-2,24")) == ["'=1+1", "word 02", "word 01"]
    page = openpyxl.load_workbook(io.BytesIO(get(WORDS, download="xlsx", rows="24").content)).active
    assert (page.max_row, page["A2"].value, page["A2"].data_type) == (2, "=1+1", "s")


@pytest.mark.parametrize("rows", ["", "25", "3-1", "-1", "a", "1,,2", "0-999999999", "9" * 5000, "٣"], ids=range(9))
def test_no_rows_or_rows_that_are_not_there_are_refused(rows):
    with pytest.raises(Problem):
        get(WORDS, download="csv", rows=rows)


def test_a_static_card_has_no_boxes():
    assert "checkbox" not in draw_card(card(WORDS))


def test_the_api_gives_the_chosen_rows(api, advertiser):
    with scope(organisation=advertiser.organisation):
        turn = answered(advertiser)
        turn.card = card(WORDS).model_dump(mode="json")
        turn.save()
    client, path = api(advertiser), f"/turns/{turn.id}/blocks"
    assert first_column(client.get(f"{path}/0/file?rows=3,7")) == ["word 03", "word 07"]
    assert client.get(f"{path}/0/file?rows=99").status_code in (400, 422)
    assert client.get(f"{path}/1/file").status_code == 404
