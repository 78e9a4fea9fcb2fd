from datetime import date, timedelta

import pytest
from django_scopes import scope

from apps.ads.actions import create_account
from tests.ads.helpers import load_report
from tests.agents.conftest import ask  # noqa: F401

# The four weeks before the day that `ask` takes for today.
DAYS = [date(2026, 3, 15) - timedelta(back) for back in range(27, -1, -1)]


def report():
    """Tents' orders halve in the last week, Stoves stops on 13 March, Mats starts on the 12th; Lamps earns least."""
    lines = ["日期,计划名字,展现量,点击量,花费,总成交金额,总成交笔数"]
    for number, day in enumerate(DAYS):
        plans = {
            "Tents": 20 if number > 20 else 40,
            "Chairs": 30,
            "Lamps": 6,
            "Stoves": 10 * (number < 25),
            "Mats": number > 23,
        }
        for name, usual in plans.items():
            orders = usual + number % 2
            lines += [f"{day},{name},10000,500,500,{orders * 100},{orders}"] * bool(usual)
    return "\n".join(lines)


@pytest.fixture
def account(advertiser):
    with scope(organisation=advertiser.organisation):
        account = create_account(advertiser, "Shop")
    load_report(account, report())
    return account
