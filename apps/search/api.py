from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja import Status as Answer

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.jobs.api import Accepted
from apps.search import actions
from apps.search.status import Status, status

router = Router(auth=Key(Role.OPERATOR), tags=["search"])


class ModelChoice(Schema):
    kind: actions.Kind
    name: str = Field("", max_length=actions.NAME_LENGTH)
    url: str = Field("", max_length=actions.URL_LENGTH, description="The part before /embeddings.")
    key: str = Field("", max_length=actions.KEY_LENGTH, description="Blank keeps the one saved for this address.")


@router.get("/search/model", response=Status)
def get_model(request: HttpRequest) -> Status:
    return status(member_of(request).organisation_id)


@router.put("/search/model", response={202: Accepted})
def choose_model(request: HttpRequest, body: ModelChoice) -> Answer[Accepted]:
    """The job gets the model and switches to it. Every source is then rebuilt beside its old index."""
    return Answer(202, Accepted(job_id=actions.choose_model(member_of(request), **body.model_dump()).id))
