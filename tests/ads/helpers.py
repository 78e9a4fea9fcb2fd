from io import BytesIO

from django.core.files.base import ContentFile
from django_scopes import scope

from apps.ads.imports.store import store
from apps.ads.models import Import
from apps.ads.reports import Choices, read_reports


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def upload(content, name="report.csv"):
    return ContentFile(as_bytes(content), name=name)


def load_report(account, content, name="report.csv", **choices):
    """Import text or bytes at once, with no job. It returns the Import, and leaves `account` up to date."""
    reads = read_reports(name, BytesIO(as_bytes(content)), Choices(**choices))
    with scope(organisation=account.organisation):
        source = Import.objects.create(organisation=account.organisation, account=account, name=name)
        store(source, reads)
    return source
