from io import BytesIO

from apps.accounts.notices import notify
from apps.ads.actions import create_account
from apps.agents import pictures
from apps.agents.models import Turn
from apps.agents.workflow import open_turn
from apps.chat import uploads
from tests.ads.helpers import upload
from tests.ads.imports.samples import PLAIN
from tests.cards import samples
from tests.chat.samples import png
from tests.routes import ASKERS, Route
from tests.traces.samples import record

CARD = samples.card(samples.table([("Brand", 1.5)])).model_dump(mode="json")


def answered(owner):
    turn = open_turn(owner, "spend yesterday")
    turn.conversation.save()
    turn.state, turn.card, turn.trace = Turn.State.DONE, CARD, record(owner)
    turn.save()
    return turn


def conversation(owner):
    return {"conversation_id": answered(owner).conversation_id}


def turn(owner):
    return {"turn_id": answered(owner).pk}


def table(owner):
    return turn(owner) | {"index": 0}


def dropped(owner):
    return {"upload_id": uploads.upload(owner, upload(PLAIN), None, create_account(owner, "Shop")).pk}


def picture(owner):
    return {"picture_id": pictures.upload(owner, BytesIO(png())).pk}


def notice(owner):
    return {"notice_id": notify(owner, "Your report is in.").pk}


def own(make, data=None):
    return Route(ASKERS, make, data, personal=True)


ROUTES = {
    "chat:home": Route(ASKERS),
    "chat:list": Route(ASKERS),
    "chat:account": Route(ASKERS),
    "chat:ask": Route(ASKERS),
    "chat:ask_again": own(notice),
    "POST /notices/{notice_id}/ask-again": own(notice),
    "chat:upload": Route(ASKERS),
    "chat:add_picture": Route(ASKERS),
    "chat:picture": own(picture),
    "chat:conversation": own(conversation),
    "chat:earlier": own(conversation, {"before": "2100-01-01T00:00:00Z"}),
    "chat:rename": own(conversation, {"title": "May"}),
    "chat:delete": own(conversation),
    "chat:import_finished": own(dropped),
    "chat:move": own(dropped),
    "chat:rate": own(turn, {"rating": "up"}),
    "chat:block": own(table),
    "GET /conversations": Route(ASKERS),
    "GET /conversations/{conversation_id}": own(conversation),
    "PATCH /conversations/{conversation_id}": own(conversation, {"title": "May"}),
    "DELETE /conversations/{conversation_id}": own(conversation),
    "GET /conversations/{conversation_id}/turns": own(conversation),
    "POST /conversations/{conversation_id}/stop": own(conversation),
    "POST /pictures": Route(ASKERS),
    "GET /pictures/{picture_id}": own(picture),
    "GET /suggestions": Route(ASKERS),
    "GET /turns/{turn_id}/blocks/{index}/file": own(table),
}
