from django.http import HttpRequest
from ninja import Field, Router, Schema

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.traces.retention import actions
from apps.traces.retention.models import LONGEST, Retention

router = Router(auth=Key(Role.OPERATOR), tags=["traces"])


class TraceRetention(Schema):
    days: int = Field(ge=0, le=LONGEST, strict=True, description="With 0, all traces are kept.")


@router.get("/traces/retention", response=TraceRetention)
def get_trace_retention(request: HttpRequest) -> Retention:
    return actions.retention_of(member_of(request).organisation_id)


@router.put("/traces/retention", response=TraceRetention)
def set_trace_retention(request: HttpRequest, body: TraceRetention) -> Retention:
    """Older traces are deleted each night, except those that a case, a dataset or anything else uses."""
    return actions.choose(member_of(request), body.days)
