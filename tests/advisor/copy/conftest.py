import pytest
from django_scopes import scope

from apps.ads.actions import create_account
from tests.ads.helpers import load_report
from tests.agents.conftest import ask  # noqa: F401

KEYWORDS = {"桑蚕丝衬衫": 9, "法式衬衫": 20, "真丝衬衫包邮": 15, "最好的衬衫": 12, "阔腿裤": 30}
PRODUCTS = {"600100": "真丝衬衫", "600101": "高腰阔腿裤", "600102": "加绒阔腿裤"}


@pytest.fixture
def account(advertiser):
    with scope(organisation=advertiser.organisation):
        return create_account(advertiser, "Shop")


@pytest.fixture
def shop(account):
    figures = "展现量,点击量,花费,总成交金额,总成交笔数"
    words = [f"2026-03-15,搜索,主推,{word},900,90,50,{orders * 100},{orders}" for word, orders in KEYWORDS.items()]
    load_report(account, "\n".join([f"日期,场景名字,计划名字,词名字/词包名字,{figures}", *words]))
    goods = [f"2026-03-15,搜索,主推,{key},{name},900,90,50,100,1" for key, name in PRODUCTS.items()]
    load_report(account, "\n".join([f"日期,场景名字,计划名字,主体ID,主体名称,{figures}", *goods]))
