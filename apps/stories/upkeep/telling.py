from collections.abc import Callable

from django.utils import translation

from apps.accounts.models import Member, Role
from apps.accounts.notices import notify
from apps.agents.languages import language_of
from apps.stories.models import StoredStory


def keepers_of(story: StoredStory) -> list[Member]:
    """Its owner, or every operator if it has none who could act."""
    operators = list(Member.objects.filter(role=Role.OPERATOR, is_active=True))
    return [each for each in operators if each.id == story.owner_id] or operators


def tell_keepers(story: StoredStory, words: Callable[[], str], url: str) -> None:
    """Each in their own language."""
    for member in keepers_of(story):
        with translation.override(language_of(member)):
            notify(member, words(), url)
