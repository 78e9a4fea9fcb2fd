from django.http import HttpRequest
from ninja import Router, Schema

from apps.accounts.access import EVERYONE, Key
from apps.advisor.advice.views import article_of
from apps.knowledge.documents import Incoming

router = Router(auth=Key(*EVERYONE), tags=["advisor"])


class HelpArticle(Schema):
    title: str
    text: str


@router.get("/help/{language}/{name}", response=HelpArticle)
def read_help(request: HttpRequest, language: str, name: str) -> Incoming:
    """A shipped article, in Markdown. `language` is `en` or `zh`."""
    return article_of(language, name)
