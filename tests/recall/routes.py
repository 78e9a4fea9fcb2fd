from apps.jobs.actions import enqueue
from apps.tools.models import RecallReport
from apps.tools.recall import tasks
from apps.tools.recall.findings import Findings
from tests.routes import OPERATORS, Route


def report(owner):
    figures = {"samples": 1, "first": 1, "first_five": 1, "matched": 1}
    findings = Findings.of([], None).model_dump()
    made = RecallReport.objects.create(organisation=owner.organisation, findings=findings, outcomes={}, **figures)
    return {"report_id": made.pk}


ROUTES = {
    "recall:try": Route(OPERATORS),
    "recall:reports": Route(OPERATORS),
    "recall:progress": Route(OPERATORS, lambda owner: {"job_id": enqueue(tasks.recall_report([]), owner).pk}),
    "recall:report": Route(OPERATORS, report),
    "POST /tools/recall": Route(OPERATORS, data={"query": "余额"}),
    "POST /recall-reports": Route(OPERATORS),
    "GET /recall-reports": Route(OPERATORS),
    "GET /recall-reports/{report_id}": Route(OPERATORS, report),
    "DELETE /recall-reports/{report_id}": Route(OPERATORS, report),
}
