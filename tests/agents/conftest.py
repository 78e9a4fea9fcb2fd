from datetime import date, timedelta

import pytest
from django_scopes import scope

from apps.ads.actions import create_account
from tests.ads.helpers import load_report

TODAY = "2026-03-16"  # a Monday
DAYS = [date(2026, 3, 2) + timedelta(number) for number in range(14)]


def campaign_report():
    """Two whole weeks. Each day Tents spends 10 and then 20, Chairs 30 and then 15, and Lamps 5 with no order."""
    lines = ["日期,场景名字,计划名字,展现量,点击量,花费,总成交金额,总成交笔数"]
    for number, day in enumerate(DAYS):
        late = number >= 7
        lines += [
            f"{day},Search,Tents,1000,{40 if late else 20},{20 if late else 10},100,2",
            f"{day},Search,Chairs,2000,30,{15 if late else 30},45,1",
            f"{day},Display,Lamps,500,5,5,0,0",
        ]
    return "\n".join(lines)


def keyword_report():
    rows = [("Tents", "dome", 12, 80), ("Tents", "tarp", 6, 20), ("Chairs", "stool", 9, 45)]
    header = "日期,场景名字,计划名字,词名字/词包名字,展现量,点击量,花费,总成交金额,总成交笔数"
    lines = [
        f"{day},Search,{plan},{word},100,10,{spend},{sales},1" for day in DAYS[7:] for plan, word, spend, sales in rows
    ]
    return "\n".join([header, *lines])


@pytest.fixture
def account(advertiser):
    with scope(organisation=advertiser.organisation):
        account = create_account(advertiser, "Shop")
    load_report(account, campaign_report())
    load_report(account, keyword_report())
    return account


class Answer(dict):
    @property
    def rows(self):
        assert self["status"] == "success", self.text
        return self["output"]["rows"]

    @property
    def text(self):
        return self["additionalOutput"]["text"]

    def blocks(self, kind):
        return [block for block in self["additionalOutput"]["card"]["blocks"] if block["type"] == kind]

    @property
    def clickable(self):
        buttons = [item for block in self.blocks("buttons") for item in block["items"]]
        return buttons + [
            option for block in self.blocks("chips") for chip in block["items"] for option in chip["options"]
        ]


@pytest.fixture
def ask(api, advertiser, account):
    """Asks in one conversation, and gives the last answer."""
    client, given = api(advertiser), {"account_id": str(account.id), "today": TODAY}

    def send(*questions, **more):
        for question in questions:
            response = client.post("/ask", {"input": question, "additionalInput": given | more})
            assert response.status_code == 200, response.content
            answer = Answer(response.json())
            given["conversation_id"] = answer["additionalOutput"]["conversation_id"]
        return answer

    return send
