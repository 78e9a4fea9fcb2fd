from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from apps.accounts.models import Member, Role
from apps.chat.feed import Feed, NotAllowed


@pytest.fixture
def feed(rf, browser, advertiser):
    request = rf.get("/")
    request.COOKIES[settings.SESSION_COOKIE_NAME] = browser(advertiser).cookies[settings.SESSION_COOKIE_NAME].value
    feed = Feed(request)
    assert feed.is_quiet()
    assert feed.is_quiet()
    return feed


def test_a_heartbeat_with_no_news_takes_one_query(feed, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert feed.is_quiet()
    with django_assert_num_queries(1):
        assert feed.news() == ""


@pytest.mark.parametrize(
    "change",
    [
        lambda: Session.objects.update(expire_date=timezone.now() - timedelta(days=1)),
        lambda: Session.objects.all().delete(),
        lambda: Member.everyone.update(is_active=False),
        lambda: Member.everyone.update(role=Role.ANNOTATOR),
        lambda: Member.everyone.update(password="another"),
    ],
    ids=["expired", "logged out", "disabled", "another role", "another password"],
)
def test_a_check_that_passed_is_not_trusted_after_a_change(feed, change):
    change()
    with pytest.raises(NotAllowed):
        feed.is_quiet()
