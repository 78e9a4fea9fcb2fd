from typing import Any

from django.dispatch import receiver

from apps.releases.models import Version
from apps.releases.signals import promoting
from apps.scenes import gate
from apps.scenes.models import Scene


@receiver(promoting)
def object_to_promotion(version: Version, **_signal: Any) -> list[str]:
    scene = Scene.objects.filter(release=version.release_id).first()
    return gate.last_objections(scene, version) if scene else []
