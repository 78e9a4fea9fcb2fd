from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.scenes.models import Scene

RELATED = ("release__stable", "release__latest", "release__canary", "owner")


def scene_with(scene_id: UUID) -> Scene:
    return get_object_or_404(Scene.objects.select_related(*RELATED), id=scene_id)
