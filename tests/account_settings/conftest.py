from datetime import UTC, datetime

import pytest
from django.utils import timezone

from apps.ads.actions import create_account


@pytest.fixture
def account(scoped, advertiser):
    return create_account(advertiser, "Shop")


@pytest.fixture
def now_is(monkeypatch):
    """`now_is(2026, 5, 1, 22)` sets the clock, in UTC."""
    return lambda *moment: monkeypatch.setattr(timezone, "now", lambda: datetime(*moment, tzinfo=UTC))
