from django.http import HttpRequest
from ninja import Router

from apps.accounts.access import Key
from apps.accounts.models import Role
from apps.overview.figures import Days, Figures, figures_of

router = Router(auth=Key(Role.OPERATOR), tags=["overview"])


@router.get("/overview/figures", response=Figures)
def get_figures(request: HttpRequest, days: Days = Days.WEEK) -> Figures:
    """The last 7, 30 or 90 days in UTC, today included. Evaluations' replays and direct calls are left out."""
    return figures_of(days)
