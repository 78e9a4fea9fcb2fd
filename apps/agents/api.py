from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from apps.accounts.access import ASKERS, Key, member_of
from apps.agents.envelope import Action, Envelope
from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.core import lanes

router = Router(tags=["asking"])


class AdditionalInput(BaseModel):
    account_id: UUID | None = None
    conversation_id: UUID | None = None
    today: date | None = Field(None, description="Pins the clock, for replay.")
    about: str = Field("", description="The variable to follow up, when it is not the last one.")
    action: Action | None = Field(None, description="Does this, and keeps `input` only as the turn's heading.")
    configuration: int | None = Field(
        None, description="For operators: the version of the assistant's configuration to run on. 0 is the defaults."
    )
    images: list[str] = Field([], description="Screenshots: base64 data: URLs, or ids from `POST /pictures`.")


class Ask(BaseModel):
    input: str
    additionalInput: AdditionalInput | None = None


@router.post("/ask", auth=Key(*ASKERS), response=Envelope)
def ask(request: HttpRequest, body: Ask) -> HttpResponse:
    """Ask one question. What cannot be answered is `unsupported`; `failed` is a fault."""
    lanes.check_room()
    given = body.additionalInput or AdditionalInput()
    turn = open_turn(
        member_of(request),
        body.input,
        given.conversation_id,
        given.account_id,
        given.today,
        given.about,
        given.action,
        given.configuration,
        images=given.images,
    )
    with lanes.Place().held():
        envelope = answer(turn)
    # The envelope is already a checked model; returning it would have ninja check every row again.
    return HttpResponse(envelope.model_dump_json(), content_type="application/json")
