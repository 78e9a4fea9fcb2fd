"""What the assistant's configuration uses each endpoint for."""

from uuid import UUID

from django.utils.translation import gettext_lazy as _

from apps.configuration.models import Configuration
from apps.configuration.settings import Models, Settings
from apps.llm.models import Endpoint

PURPOSES = {
    "policy": _("Policy model"),
    "small": _("Small model"),
    "reasoning": _("Reasoning model"),
    "judge": _("Judge model"),
    "fallback": _("Fallback model"),
}
# These fall to the default endpoint when none is chosen.
DEFAULTED = ("policy", "judge")


def chosen_for(models: Models, endpoint_id: UUID) -> list[str]:
    return [purpose for purpose in PURPOSES if getattr(models, purpose) == endpoint_id]


def purposes_of(models: Models, endpoint: Endpoint) -> list[str]:
    inherited = [purpose for purpose in DEFAULTED if endpoint.is_default and not getattr(models, purpose)]
    return [purpose for purpose in PURPOSES if purpose in (*inherited, *chosen_for(models, endpoint.id))]


def versions_naming(endpoint: Endpoint) -> dict[int, list[str]]:
    """The purposes that it is chosen for in the version in force and in the draft, by their numbers."""
    found = Configuration.objects.select_related("release__stable", "release__latest").first()
    versions = [each for each in (found.release.stable, found.release.draft) if each] if found else []
    named = {each.number: chosen_for(Settings.model_validate(each.content).models, endpoint.id) for each in versions}
    return {number: purposes for number, purposes in named.items() if purposes}


def in_words(purposes: list[str]) -> str:
    return " · ".join(str(PURPOSES[purpose]) for purpose in purposes)
