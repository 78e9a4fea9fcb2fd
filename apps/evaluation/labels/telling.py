from collections.abc import Callable

from django.urls import reverse
from django.utils import translation

from apps.accounts import notices


def call_operators(url_name: str, word: Callable[[], str]) -> None:
    """Lead them to a page where work waits. One unread notice is enough, however much arrives."""
    url = reverse(url_name)
    for operator in notices.keepers_of(None):
        if not notices.notices_of(operator).filter(url=url, read_at=None).exists():
            with translation.override(notices.language_of(operator)):
                notices.notify(operator, word(), url)
