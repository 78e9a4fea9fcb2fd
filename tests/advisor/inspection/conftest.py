import pytest

from apps.ads.actions import create_account


@pytest.fixture
def account(scoped, advertiser):
    return create_account(advertiser, "Shop")
