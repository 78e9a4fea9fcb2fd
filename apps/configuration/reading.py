from dataclasses import dataclass
from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.configuration.models import Configuration
from apps.configuration.settings import Settings
from apps.releases.models import Version


@dataclass(frozen=True)
class Configured:
    # 0 for the defaults.
    number: int
    settings: Settings


DEFAULTS = Configured(0, Settings())


def configured(organisation_id: UUID, number: int | None = None) -> Configured:
    """That version, or else the one in force."""
    if number is None:
        ours = Configuration.objects.filter(organisation=organisation_id, release__stable__isnull=False)
        found = ours.values_list("release__stable__number", "release__stable__content").first()
        return Configured(found[0], Settings.model_validate(found[1])) if found else DEFAULTS
    if not number:
        return DEFAULTS
    version = get_object_or_404(Version, release__configuration__organisation=organisation_id, number=number)
    return Configured(number, Settings.model_validate(version.content))
