import pytest

from apps.stories.evolution.agreement import Reader, difference

KNOWN = {"parcel": {"id": "P7020", "city": "郑州", "days": 13, "fee": 12345.67, "due": "2026-03-05"}}
STUCK = "包裹P7020已在郑州滞留13天，请联系快递。"


@pytest.mark.parametrize(
    ("ours", "confirmed", "agree"),
    [
        (STUCK, "您好，**P7020** 在郑州停了十三天了，建议催一下物流。", True),
        (STUCK, "订单A1001的包裹在郑州卡了13天。", True),
        (STUCK, "包裹P7020已在郑州滞留12天，请联系快递。", False),
        (STUCK, "包裹P7020已在郑州滞留13天，请耐心等待。", False),
        (STUCK, "包裹P7020已在郑州滞留13天，无需联系快递。", False),
        (STUCK, "包裹P7020已在郑州签收13天，请联系快递。", False),
        (STUCK, "请联系快递。", False),
        ("运费12,345.67元，2026-03-05送达。", "3月5日送达，运费1.23万元。", True),
        ("The fee of 12,345.67 is too high.", "At 12,346, the fee is low.", False),
        (
            "P7020 has been held for 13 days. Contact the carrier.",
            "It's stuck: 13 days now for P7020. Call the courier.",
            True,
        ),
        ("P7020 is insured.", "P7020 isn't insured.", False),
    ],
)
def test_answers_agree_in_substance(ours, confirmed, agree):
    reader = Reader("订单A1001怎么了", KNOWN)
    assert (difference(reader.read(ours), reader.read(confirmed)) == "") == agree


def test_a_row_told_twice_does_not_stand_for_one_that_is_left_out():
    reader = Reader("Which words?", {"1": [{"word": each} for each in ("tent", "lamp", "stove")]})
    confirmed = reader.read("tent: 475\nlamp: 460\nstove: 976")
    assert difference(reader.read("tent: 475\nlamp: 460\nlamp: 460"), confirmed)
    assert not difference(reader.read("tent: 475\nlamp: 460"), confirmed)
