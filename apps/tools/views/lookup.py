from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.tools.models import Registration


def tool_with(tool_id: UUID) -> Registration:
    rows = Registration.objects.select_related("release__stable", "release__latest", "provider")
    return get_object_or_404(rows, id=tool_id)
