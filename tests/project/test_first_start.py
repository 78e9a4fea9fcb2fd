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
