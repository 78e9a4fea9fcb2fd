"""A text that one person's request writes and others read, kept in every language."""

from collections.abc import Callable

from django.conf import settings
from django.utils import translation

Wordings = dict[str, str]


def in_every_language(word: Callable[[], str]) -> Wordings:
    wordings = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            wordings[language] = word()
    return wordings


def for_reader(wordings: Wordings) -> str:
    return wordings.get(translation.get_language() or "") or next(iter(wordings.values()), "")
