from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts import audit
from apps.accounts.access import allow
from apps.accounts.filters import AuditFilter
from apps.accounts.models import Role
from apps.core.lists import Column, Listing, render_list

LOG = Listing(
    title=_("Audit log"),
    columns=[
        Column(_("Time"), "created_at", sort="created_at"),
        Column(
            _("Member"),
            "actor_name",
            sort="actor__username",
            link=lambda row: reverse("accounts:member", args=[row.actor_id]) if row.actor_id else "",
            minor=True,
        ),
        Column(_("Action"), template="accounts/audit_action.html", sort="action"),
        Column(_("Target"), "target", sort="target", minor=True),
        Column(_("Details"), template="accounts/audit_details.html", minor=True),
    ],
    empty=_("Changes are listed here as they are made."),
    search=audit.SEARCHED,
    filters=AuditFilter,
)


@allow(Role.OPERATOR)
def log(request: HttpRequest) -> HttpResponse:
    return render_list(request, LOG, audit.entries())
