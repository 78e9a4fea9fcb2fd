from itertools import count

import pytest

from apps.accounts.actions import add_member
from apps.releases import canary
from apps.releases.models import Release
from tests.stories.conftest import account, ask, configure, publish, shop  # noqa: F401


@pytest.fixture
def member_on(organisation):
    """`member_on(tool, canary_side=True)` adds advertisers until one falls on that side."""
    numbers = count()

    def find(subject, canary_side):
        release = Release.objects.get(id=subject.release_id)
        members = (add_member(organisation, f"user{number}", "advertiser") for number in numbers)
        return next(each for each in members if canary.takes(release, each.id) == canary_side)

    return find
