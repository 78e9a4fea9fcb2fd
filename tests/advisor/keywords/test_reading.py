from datetime import date
from pathlib import Path

import pytest

from apps.ads.query.catalog import Catalog
from apps.ads.query.names import Named, Names
from apps.ads.vocabulary import Dimension
from apps.advisor.keywords.reading import wish_in

TODAY = date(2026, 3, 16)
ENTITIES = [
    (Dimension.SCENE, "关键词推广"),
    (Dimension.CAMPAIGN, "衬衫主推"),
    (Dimension.CAMPAIGN, "品牌词守护"),
    (Dimension.CAMPAIGN, "裤装长尾词"),
    (Dimension.CAMPAIGN, "Brand Search"),
    (Dimension.PRODUCT, "真丝衬衫"),
    (Dimension.KEYWORD, "通勤衬衫"),
]
CATALOG = Catalog("", "CNY", (), Names(Named(id, *each) for id, each in enumerate(ENTITIES)), {})
ROOT = Path(__file__).parents[2]


def lines_of(path):
    return [line for line in path.read_text().splitlines() if line.strip() and not line.startswith("#")]


@pytest.mark.parametrize("line", lines_of(Path(__file__).with_name("phrasings.txt")))
def test_a_request_is_read_and_a_near_miss_is_left(line):
    question, *expected = [*(part.strip() for part in line.split("|")), "", ""][:4]
    wish = wish_in(question, CATALOG, TODAY)
    if expected[0] == "-":
        assert wish is None
        return
    arguments = wish.arguments()
    names = " ".join(map(CATALOG.names.name, arguments.get("entity_ids", ())))
    assert [" ".join(arguments.get("kinds", ())), arguments.get("title", ""), names] == expected


def test_no_data_question_is_claimed():
    lines = lines_of(ROOT / "ads" / "language" / "readings.txt")
    questions = [line.split("=>")[0].split("|")[0].strip() for line in lines]
    assert sum("关键词" in question for question in questions) > 10
    assert [question for question in questions if wish_in(question, CATALOG, TODAY)] == []
