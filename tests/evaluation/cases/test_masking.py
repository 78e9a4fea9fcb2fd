import pytest

from apps.cards.blocks import Card
from apps.evaluation.cases.frozen import freeze_answer
from apps.evaluation.cases.masking import DOT, mask

PERSONAL = """13812345678|+86 138 1234 5678|+8613812345678
(+86)138-1234-5678|0086-13812345678|１３８１２３４５６７８|138.1234.5678
138\u200b1234\u200b5678|138–1234–5678|138\u00a01234\u00a05678
1 3 8 1 2 3 4 5 6 7 8|一三八一二三四五六七八|1381234567813912345678
010-62345678|(0571) 8888 1234|（021）62345678|057188881234
+86 10 6234 5678|400-800-1234|4008001234|400 8001 234
+1 (415) 555-0132|+44 20 7946 0958|+852 9123 4567|(415) 555-0132|415-555-0132|0044 20 7946 0958
110101199003077758|11010119900307775X|11010119900307775x
110101 19900307 7758|110101900307775|１１０１０１１９９００３０７７７５Ｘ
li.lei+ads@example.com|12345678@example.com.cn
ＬＩ＠ｅｘａｍｐｌｅ．ｃｏｍ|li%40example.com|o'neil_x@mail.example.org
138，1234，5678|138、1234、5678|138~1234~5678|138·1234·5678|138 12 34 56 78|13812 345678|(138) 1234-5678
幺三八 一二三四 五六七八|138一二三四5678|壹叁捌壹贰叁肆伍陆柒捌|0571/88881234|0571.8888.1234
07700 900123|0912-345-678|+ 44 20 7946 0958|123-45-6789|A123456(7)|11010119900307775×|110 101 199 003 077 758
li.na#163.com|lina艾特qq.com|lina@example,com|lina@example点com|lina@ example . com|83726154@qq
josé.müller@example.de|lina@公司.cn|lina at example dot com
13 812 345 678|１３ ８１２ ３４５ ６７８|13.812.345.678|１３．８１２．３４５．６７８|1 381 234 5678|13-81-23-45-678
1381.234.5678|138。1234。5678|138 . 1234 . 5678|13 8123-45678|1381 2345678|86 13 812 345 678|+86.138.12.34.56.78
0571 88 88 12 34|010.623.456.78|+1.415.555.0132|+33.6.12.34.56.78|13/812/345/678|١٣٨١٢٣٤٥٦٧٨"""
READABLE = """花费 ¥13,812,345.67，点击 1381234|2026-03-18 ~ 2026-03-24
20260318|2026-03-18 12:30:45|1774000000000|0.13812345678
138.12345678|12.130512345678901|商品 652345678901|计划 68123456789
计划ID：13812345678|{"item_id": 13812345678}|+12.5%|+12345678.90
13812345678.50|13812345678元|a3812345-1234-4123-8123-013812345678
800 123456|电话 2026-03-18|@所有人 你好|100 200 300 400
138,123,456|[138, 1234, 567]|一二三四五六七八九|look at example.com|page#top.com|满100@9.5折|100 + 20000000
192.168.100.12|172.16.254.101|18.03.2026 120|1999-03-18 123|13/03/2026 14:30|13.5 120.25 301|13 15 18 20 121
¥13 812 345 678|13 812 345 678.50|13.812.345.678,50|13 812 345 678 元|展现量 13 812 345 678|15 000 000 000
SKU-1381-23-45678|订单号：13-812-345-678|1500-1600000|1381234.5678|213 812 345 678|+1.234.567.890|电话 2026.03.18"""


def listed(text):
    return text.replace("\n", "|").split("|")


@pytest.mark.parametrize(
    "around", ["{}", "我的是{}请回", "call {}.", "1.{}", '{{"a":"{}"}}', "| 甲 | {} |", "/x?to={}&y"]
)
def test_personal_details_are_hidden(around):
    for secret in listed(PERSONAL):
        if around == "1.{}" and not secret.startswith("138"):
            continue
        text = around.format(secret)
        masked, start = mask(text), text.index(secret)
        assert len(masked) == len(text)
        assert not any(each.isalnum() for each in masked[start : start + len(secret)]), masked
        assert masked.endswith(text[start + len(secret) :])


def test_figures_dates_and_ids_stay():
    assert [mask(each) for each in listed(READABLE)] == listed(READABLE)


def test_a_number_beside_a_time_is_masked_and_the_time_is_not():
    assert mask("2026-03-18 12:30 13 812 345 678") == "2026-03-18 12:30 •• ••• ••• •••"


def test_a_number_that_is_called_a_phone_is_one():
    assert mask("座机：62345678，q=%E6%89%8B%2013812345678") == f"座机：{DOT * 8}，q=%E6%89%8B%20{DOT * 11}"


@pytest.mark.parametrize(
    "text",
    [
        "电话，62345678",
        "手机号码改成了 9123 4567",
        "call me at 415 555 0132",
        "my cell is 4155550132",
        "my ID number is S1234567D",
        "护照号EA1234567",
        "138\n1234\n5678",
        "座机 62.34.56.78",
        "13812345678一直占线",
        "13812345678元旦后打",
    ],
)
def test_no_digit_is_left_of_a_number_in_a_sentence(text):
    assert not any(map(str.isdigit, mask(text)))


def test_json_keys_values_and_numbers():
    value = {"13812345678": [13812345678, 1.5, None, True], "13912345678": 1, "tel": 62345678, "plan_id": 13812345678}
    hidden = DOT * 11
    assert mask(value) == {hidden: [hidden, 1.5, None, True], hidden + DOT: 1, "tel": DOT * 8, "plan_id": 13812345678}


def test_every_kind_of_block_is_masked():
    phone, link = "13812345678", {"label": "x", "url": "https://example.com/?to=13812345678"}
    columns = [{"key": "c", "label": "客户", "format": "count"}, {"key": "m", "label": "花费", "format": "money"}]
    blocks = [
        {"type": "table", "columns": columns, "rows": [{"c": int(phone), "m": 15900001111}]},
        {"type": "chart", "kind": "bar", "labels": [phone], "series": [{"label": "x", "values": [1]}]},
        {"type": "quote", "source": link, "spans": [{"text": "打13812", "marked": True}, {"text": "345678"}]},
        {"type": "markdown", "text": f"[{phone}](https://example.com/{phone})"},
        {"type": "facts", "items": [["电话", "62345678"]]},
        {"type": "figures", "items": [{"label": "x", "value": int(phone)}]},
        {"type": "buttons", "items": [{"label": "x", "ask": phone}]},
    ]
    frozen = freeze_answer(phone, Card(blocks=blocks))
    assert "13,812,345,678" in frozen.html
    shown = frozen.masked().model_dump_json()
    assert [each for each in ("13812", "345678", "13,812") if each in shown] == []
    assert "15,900,001,111" in shown
