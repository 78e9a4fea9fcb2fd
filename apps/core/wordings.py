"""A text that one person's request writes and others read, kept in every language."""

from collections.abc import Callable

from django.conf import settings
from django.utils import translation
from django_stubs_ext import StrOrPromise

Wordings = dict[str, str]


def in_every_language(word: Callable[[], str]) -> Wordings:
    wordings = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            wordings[language] = word()
    return wordings


def unless_renamed(name: str, given: StrOrPromise) -> str:
    """A name that the product gave is shown in the reader's language, until somebody changes it."""
    return str(given) if name in in_every_language(lambda: str(given)).values() else name


def for_reader(wordings: Wordings) -> str:
    return wordings.get(translation.get_language() or "") or next(iter(wordings.values()), "")
