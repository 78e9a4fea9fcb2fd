from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse, StreamingHttpResponse

from apps.accounts.access import member_of
from apps.protocols import running
from apps.protocols.apis import protocol_api
from apps.protocols.completions.catalogue import account_of, described, models_for
from apps.protocols.completions.completion import open_completion
from apps.protocols.completions.schemas import Completing

UNBUFFERED = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}

api = protocol_api("completions", bad_input=400)


@api.post("/chat/completions")
def complete(request: HttpRequest, body: Completing) -> HttpResponseBase:
    member = member_of(request)
    completion = open_completion(member, body)
    if not body.stream:
        return JsonResponse(running.done(member, completion.whole), json_dumps_params={"ensure_ascii": False})
    running.admit()
    return StreamingHttpResponse(completion.stream(), content_type="text/event-stream", headers=UNBUFFERED)


@api.get("/models")
def list_models(request: HttpRequest) -> dict[str, Any]:
    return {"object": "list", "data": models_for(member_of(request))}


@api.get("/models/{model}")
def get_model(request: HttpRequest, model: str) -> dict[str, Any]:
    return described(account_of(member_of(request), model))
