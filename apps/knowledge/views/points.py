from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.knowledge.actions.points import points_of
from apps.knowledge.api.points import chosen
from apps.knowledge.models import Document, Source
from apps.knowledge.views.work import back
from apps.llm.chores import model_for_chores


def points_panel(source: Source, document: Document | None = None) -> dict[str, object]:
    """For `knowledge/points.html`."""
    return {"writer": model_for_chores(source.organisation_id), "has_points": points_of(source, document).exists()}


@allow(Role.OPERATOR)
@require_POST
def act(
    request: HttpRequest, source_id: UUID, action: Callable[[Member, Source, Document | None], object]
) -> HttpResponse:
    source, document = chosen(source_id, request.GET.get("document"))
    action(member_of(request), source, document)
    return back(request, document or source)
