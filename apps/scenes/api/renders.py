from typing import Annotated

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router

from apps.accounts.access import ASKERS, Key, member_of
from apps.accounts.models import Member, Role
from apps.cards.default import default_blocks
from apps.core.api import paged
from apps.core.errors import Forbidden
from apps.core.text import storable
from apps.scenes import actions, engine, live, rendering, statistics
from apps.scenes.api.scenes import named
from apps.scenes.api.schemas import RenderedCard, ToRender, Trial, Tried
from apps.scenes.kinds import OWN
from apps.scenes.recording import Whose
from apps.tools.models import Registration

router = Router(auth=Key(Role.OPERATOR), tags=["scenes"])


@router.post("/cards/scenes/{name}/render", response=RenderedCard, auth=Key(*ASKERS))
def render_scene(request: HttpRequest, name: str, body: ToRender) -> RenderedCard:
    """Live traffic. When no version gives a card, it is the default one: the input as `{"blocks": [...]}`."""
    member = member_of(request)
    if not (found := live.named(member.organisation_id, storable(name))):
        raise Http404
    if not (member.is_operator or is_open_to(member, found)):
        raise Forbidden(_("You have not been granted this scene. Ask an operator."))
    actions.check_input(body.input)
    rendered = rendering.render(found, body.input, member.id if body.key is None else body.key, Whose(member.id))
    if served := rendered.served:
        return RenderedCard(card=served.result.card, version=served.version.number, fallback=rendered.fallback)
    blocks = [block.model_dump(mode="json") for block in default_blocks(body.input, {})]
    return RenderedCard(card={"blocks": blocks}, version=None, fallback="default")


def is_open_to(member: Member, scene: live.Live) -> bool:
    """Renders steer the canary and the gate, so an advertiser cannot feed a scene that draws in others' chats."""
    if scene.kind != OWN:
        return False
    if not scene.tool:
        return True
    tool = Registration.objects.filter(name=scene.tool).first()
    return bool(tool and tool.grants.admit(member))


@router.post("/cards/scenes/{name}/preview", response=Tried)
def preview_scene(request: HttpRequest, name: str, body: Trial) -> Tried:
    """Runs unsaved code on an input. Nothing is recorded."""
    actions.check_code(body.given)
    actions.check_input(body.input)
    return Tried.of(engine.run(named(name).program(body.given), body.input, body.expected))


@router.get("/cards/scenes/{name}/renders", response=list[statistics.Tally])
@paged
def count_scene_renders(
    request: HttpRequest, name: str, days: Annotated[int, Query(ge=1, le=30)] = 7
) -> list[statistics.Tally]:
    """By version."""
    return statistics.by_version(named(name), days)
