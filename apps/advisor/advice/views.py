"""A shipped help article, which can be read without installing the help as knowledge."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.access import EVERYONE, allow
from apps.knowledge import help
from apps.knowledge.documents import Incoming


def article_of(language: str, name: str) -> Incoming:
    if not (article := help.by_key().get(f"{language}/{name}")):
        raise Http404
    return article


@allow(*EVERYONE)
def read(request: HttpRequest, language: str, name: str) -> HttpResponse:
    article = article_of(language, name)
    context = {"title": article.title, "text": article.text.partition("\n")[2], "language": language}
    return render(request, "advisor/help.html", context)
