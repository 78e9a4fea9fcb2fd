from dataclasses import dataclass
from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.configuration.settings import Settings
from apps.core.rows import one_row
from apps.releases.models import Version

IN_FORCE = """
    SELECT version.number, version.content FROM configuration_configuration ours
    JOIN releases_release release ON release.id = ours.release_id
    JOIN releases_version version ON version.id = release.stable_id
    WHERE ours.organisation_id = %s
"""


@dataclass(frozen=True)
class Configured:
    # 0 for the defaults.
    number: int
    settings: Settings


DEFAULTS = Configured(0, Settings())


def configured(organisation_id: UUID, number: int | None = None) -> Configured:
    """That version, or else the one in force."""
    if number is None:
        found = one_row(IN_FORCE, organisation_id)
        return Configured(found[0], Settings.model_validate(found[1])) if found else DEFAULTS
    if not number:
        return DEFAULTS
    version = get_object_or_404(Version, release__configuration__organisation=organisation_id, number=number)
    return Configured(number, Settings.model_validate(version.content))
