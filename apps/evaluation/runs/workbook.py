"""A report as XLSX: its facts, its metrics and its cases."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from apps.core.sheets import Heading, Sheet, Value, download_book
from apps.evaluation.cases.masking import mask
from apps.evaluation.runs.models import Change, Outcome, Result, Run
from apps.evaluation.runs.report import Rate, Report, report_of
from apps.evaluation.runs.trend import runs_until

PERCENT = "0.0%"


def workbook(request: HttpRequest, run: Run) -> HttpResponse:
    report = report_of(run)
    sheets = {
        _("Summary"): facts(run, report),
        _("Metrics"): metrics(report),
        _("Cases"): cases(request, run, report),
        _("Runs"): runs(run),
    }
    return download_book(sheets, mask(str(run)))


def facts(run: Run, report: Report) -> Sheet:
    rows: list[tuple[str, Value]] = [
        (_("Evaluation task"), mask(str(run))),
        (_("State"), str(run.state.label)),
        (_("Dataset"), mask(f"{run.task.dataset} v{run.dataset_version}")),
        (pgettext("evaluation", "Method"), run.get_method_display()),
        (_("Judge"), " · ".join([run.get_judge_display(), *report.judge_models])),
        (_("Configuration"), run.versions),
        (_("Date"), run.today),
        (_("Score"), run.score),
        (_("Threshold"), run.threshold),
        *((str(Outcome(outcome).label), count) for outcome, count in report.counts.items() if count),
    ]
    if run.previous:
        rows.append((_("Since the run before"), f"#{run.previous.number}"))
        rows += [(str(Change.BROKE.label), report.broke), (str(Change.MENDED.label), report.mended)]
    if report.comparison:
        rows.append((_("p-value, by the sign test"), report.comparison.p_value))
    if report.agreement and report.agreement.rate.scored:
        rows += [(_("Agreement with annotators"), report.agreement.rate.value), ("κ", report.agreement.kappa)]
    return Sheet([Heading(_("Name")), Heading(_("Value"))], rows)


def metrics(report: Report) -> Sheet:
    rates: list[tuple[str, Rate]] = [(_("Overall"), report.overall)]
    for each in report.metrics:
        both = [(f"{each.label} A", each.rate), (f"{each.label} B", each.rate_b)] if each.rate_b else []
        rates += both or [(each.label, each.rate)]
    counted = map(Heading, (_("Metric"), str(Outcome.PASSED.label), _("Scored")))
    return Sheet(
        [*counted, *share_headings()], [(name, it.passed, it.scored, it.value, it.low, it.high) for name, it in rates]
    )


def share_headings() -> list[Heading]:
    ends = (f"{each} (95%)" for each in (_("Interval, from"), _("Interval, to")))
    return [Heading(label, PERCENT) for label in (_("Score"), *ends)]


def runs(run: Run) -> Sheet:
    def row(each: Run) -> list[Value]:
        rate = Rate.of(each.share)
        pinned: list[Value] = [each.number, each.today, f"v{each.dataset_version}", each.versions]
        return [*pinned, each.total, rate.scored, rate.value, rate.low, rate.high]

    plain = map(Heading, ("#", _("Date"), _("Dataset"), _("Configuration"), _("Cases"), _("Scored")))
    return Sheet([*plain, *share_headings()], list(map(row, runs_until(run.task, run.number))))


def cases(request: HttpRequest, run: Run, report: Report) -> Sheet:
    sides = {"": " A", "_b": " B"} if run.is_paired else {"": ""}
    headings = ["#", _("Question"), _("Verdict"), _("Since the run before"), _("Reason"), _("Judge")]
    headings.append(_("An annotator's verdict"))
    for mark in sides.values():
        headings += [label + mark for label in (_("Answer"), *(each.label for each in report.metrics), _("Trace"))]

    def side(result: Result, suffix: str) -> list[Value]:
        values = {each["metric"]: each["value"] for each in getattr(result, f"scores{suffix}")}
        trace_id = getattr(result, f"trace{suffix}_id")
        link = request.build_absolute_uri(reverse("traces:detail", args=[trace_id])) if trace_id else None
        return [getattr(result, f"answer{suffix}"), *(values.get(each.name) for each in report.metrics), link]

    def row(each: Result) -> list[Value]:
        judge = " · ".join(filter(None, (each.get_judged_by_display(), mask(each.judge_name))))
        verdict = [each.get_outcome_display(), each.get_change_display(), each.reason, judge]
        answers = [value for suffix in sides for value in side(each, suffix)]
        return [each.position, each.question, *verdict, each.get_second_opinion_display(), *answers]

    return Sheet(list(map(Heading, headings)), list(map(row, run.results)))
