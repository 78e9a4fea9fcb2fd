"""Where a citation opens."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.access import EVERYONE, allow, member_of
from apps.knowledge.tools import readable


@allow(*EVERYONE)
def read(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = readable(member_of(request), document_id)
    if not document:
        raise Http404
    return render(request, "knowledge/read.html", {"document": document})
