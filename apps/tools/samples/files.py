"""What samples can be downloaded as."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core import sheets
from apps.core.errors import Problem
from apps.tools.models import Registration, Sample
from apps.tools.samples.sheets.writing import as_sheet
from apps.tools.samples.tuning import as_jsonl


def download(by: Member, tool: Registration | None, form: str) -> HttpResponse:
    """Without `tool`, of all tools."""
    samples, name = (tool.samples.all(), tool.name) if tool else (Sample.objects.all(), "tools")
    match form:
        case "csv" | "xlsx":
            response = sheets.download(as_sheet(samples), f"{name}-samples", form)
        case "training" | "evaluation":
            response = HttpResponse(as_jsonl(samples, form == "evaluation"), content_type="application/jsonl")
            response["Content-Disposition"] = str(content_disposition_header(True, f"{name}-{form}.jsonl"))
        case _:
            raise Problem(_("The format is one of csv, xlsx, training and evaluation."))
    audit.record(by, "sample.export", tool or by.organisation, format=form)
    return response
