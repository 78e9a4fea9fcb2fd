from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.core.sheets import Heading, Sheet
from apps.tools.models import Sample


def as_sheet(samples: QuerySet[Sample]) -> Sheet:
    """`words` knows every label here, in both languages, so the sheet imports back the same."""
    kinds = {kind.value: str(kind.label) for kind in Sample.Kind}
    origins = {origin.value: str(origin.label) for origin in Sample.Origin}
    states = {True: _("Approved"), False: _("Awaits approval")}
    rows = samples.order_by("tool__name", "-kind", "created_at", "text")
    return Sheet(
        [Heading(label) for label in (_("Tool"), _("Kind"), _("Question"), _("Origin"), _("State"))],
        [
            [tool, kinds[kind], text, origins[origin], states[approved]]
            for tool, kind, text, origin, approved in rows.values_list(
                "tool__name", "kind", "text", "origin", "approved"
            )
        ],
    )
