"""An agent is a tool, so these add only what a tool's own actions cannot know."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.agents.defined.catalogue import built_in, entry_of, latest_of
from apps.agents.defined.specs import Defined, Remote, definition_of
from apps.core.errors import Conflict, Problem
from apps.knowledge.models import Scenario
from apps.tools import actions as tools
from apps.tools.agents import CONTROLLER
from apps.tools.models import Registration, Sample


def create_agent(
    by: Member, name: str, spec: Defined | Remote, samples: Sequence[str] = (), key: str = "", publish: bool = False
) -> Registration:
    """It is offered to chat once it is published."""
    if name.strip() in built_in():
        raise Conflict(_("The name %(name)s is taken.") % {"name": name.strip()})
    return tools.create_tool(
        by,
        name,
        definition_of(checked(spec, key)),
        tags=[CONTROLLER],
        samples={Sample.Kind.POSITIVE: samples},
        secret=key,
        publish=publish,
    )


@transaction.atomic
def change_agent(
    by: Member,
    tool: Registration,
    spec: Defined | Remote,
    key: str = "",
    publish: bool = False,
    based_on: int | None = None,
) -> None:
    if spec.kind != entry_of(tool).kind:
        raise Problem(_("An agent cannot change its kind. Make another."))
    definition = definition_of(checked(spec, key), latest_of(tool))
    version = tools.save_version(by, tool, definition, secret=key, based_on=based_on)
    if publish:
        tools.publish_tool(by, tool, version.number)


def checked(spec: Defined | Remote, key: str) -> Defined | Remote:
    if isinstance(spec, Remote):
        return spec.model_copy(update={"uses_key": True}) if key.strip() else spec
    if spec.scenario_id and not Scenario.objects.filter(id=spec.scenario_id).exists():
        raise Problem(_("That knowledge scenario does not exist."))
    return spec
