from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from apps.releases.history import numbered
from apps.releases.models import Release, Version
from apps.tools.models import Registration


def tool_with(tool_id: UUID) -> Registration:
    rows = Registration.objects.select_related("release__stable", "release__latest", "provider")
    return get_object_or_404(rows, id=tool_id)


def release_of(tool: Registration) -> Release:
    """A built-in tool has no page that needs one."""
    if not tool.release:
        raise Http404
    return tool.release


def version_numbered(tool: Registration, typed: str | None) -> Version | None:
    return numbered(tool.release, typed)
