import pytest
from django_scopes import scopes_disabled

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.project import first_start


def test_without_the_demo_there_is_only_an_operator(db):
    passwords = first_start.populate(demo=False)
    member = Member.everyone.get()
    assert member.is_operator
    assert member.check_password(passwords[member.username])
    with scopes_disabled():
        assert not AdAccount.objects.exists()
    assert not first_start.is_due()


def test_an_interrupted_first_start_is_done_again(db, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(first_start, "create_demo_account", interrupt)
    with pytest.raises(KeyboardInterrupt):
        first_start.populate(demo=True)
    assert first_start.is_due()


def test_the_demos_tools_answer_in_chat(db, api):
    first_start.populate(demo=True)
    client = api(Member.everyone.get(username="advertiser"))
    review = client.post("/ask", {"input": "Why was creative 4471 rejected?"}).json()
    assert review["output"]["state"] in ("Approved", "In review", "Rejected")
    losing = client.post("/ask", {"input": "毛利率5%，哪些计划没保本"}).json()["output"]
    assert losing["break_even"] == 20
    assert losing["losing"]
    assert all(row["roi"] < 20 for row in losing["losing"])
