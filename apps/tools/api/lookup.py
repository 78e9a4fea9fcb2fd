from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from apps.accounts.access import member_of
from apps.core.text import storable
from apps.releases.models import Version
from apps.tools.models import Registration
from apps.tools.registry import registrations


def named(request: HttpRequest, name: str) -> Registration:
    rows = registrations(member_of(request).organisation_id).select_related("release__stable", "release__latest")
    return get_object_or_404(rows, name=storable(name))


def version_of(tool: Registration, number: int) -> Version:
    return get_object_or_404(Version, release=tool.release_id, number=number)
