"""Ninety days of traffic at any volume, made in SQL, in a schema of its own that stands in front of the real tables."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import Model

from apps.accounts.models import Member
from apps.evaluation.cases.models import Case, Group
from apps.evaluation.labels.models import Claim, Label
from apps.overview.work import note_queue
from apps.tickets.models import Link, Ticket
from apps.traces import tallies
from apps.traces.models import Step, Tally, Trace

MODELS: list[type[Model]] = [Trace, Step, Tally, Group, Case, Label, Claim, Ticket, Link]
TOOL = "query_reports"
# Of traces, one in this many.
A_CASE, A_GROUP, A_TICKET = 10, 50, 200
QUESTIONS = (
    "昨天花了多少",
    "哪个计划的ROI最低",
    "上周的点击率",
    "发票怎么开",
    "spend by campaign",
    "怎么退款",
)


def sql(statement: str, values: Any = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def use(schema: str) -> None:
    sql(f"SET search_path = {schema}, public")


def draw(salt: int, below: int) -> str:
    """The same whole number for the same `n`, so that a case agrees with its trace."""
    return f"mod(abs(hashint8extended(n, {salt})), {below})"


def pick(salt: int, **weights: int) -> str:
    listed = ",".join(f'"{name.strip("_")}"' for name, weight in weights.items() for _ in range(weight))
    return f"('{{{listed}}}'::text[])[1 + {draw(salt, sum(weights.values()))}]"


def key(kind: str, number: str = "n") -> str:
    return f"md5('{kind}' || ({number}))::uuid"


def fill(model: type[Model], owner: Member, last: int, every: int = 1, where: str = "true", **given: str) -> None:
    """A row for each `n`. The columns that are not given get their defaults."""
    columns, values = {}, {"organisation_id": owner.organisation_id}
    for field in model._meta.concrete_fields:
        column = str(field.column)
        values.setdefault(column, field.get_db_prep_save(field.get_default(), connection))
        columns[f'"{column}"'] = given.get(column) or f"%({column})s::{field.cast_db_type(connection)}"
    sql(
        f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) SELECT {', '.join(columns.values())} "
        f"FROM generate_series({every}, {last}, {every}) n WHERE {where}",
        values,
    )


def make(schema: str, size: int, operator: Member, askers: list[Member]) -> None:
    """More traces are more a day, not more days."""
    use("public")
    sql(f"CREATE SCHEMA {schema}")
    tables = [model._meta.db_table for model in MODELS]
    indexes = sql("SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename = ANY(%s)", [tables])
    for table in tables:
        sql(f"CREATE UNLOGGED TABLE {schema}.{table} (LIKE public.{table} INCLUDING DEFAULTS INCLUDING IDENTITY)")
    use(schema)
    add_rows(size, operator, askers)
    sql("SET maintenance_work_mem = '256MB'")
    for (definition,) in indexes:
        sql(definition.replace(" ON public.", f" ON {schema}."))
    # Postgres lets a query group by a key alone only if it is the primary one.
    for table in tables:
        sql(f"ALTER TABLE {table} ADD PRIMARY KEY USING INDEX {table}_pkey")
    sql(f"VACUUM ANALYZE {', '.join(tables)}")
    add_tallies(operator)
    sql(f"VACUUM ANALYZE {Tally._meta.db_table}")


def add_rows(size: int, operator: Member, askers: list[Member]) -> None:
    at = f"(now() - interval '90 days' * ({size} - n) / {size})"
    asker = f"('{{{','.join(str(each.id) for each in askers)}}}'::uuid[])[1 + {draw(1, len(askers))}]"
    question = f"('{{{','.join(QUESTIONS)}}}'::text[])[1 + {draw(2, len(QUESTIONS))}] || ' ' || {draw(3, 5000)}"
    answer = f"'昨天花费 ¥' || {draw(4, 9000)} || '，比前一天高，其中衬衫主推花得最多，点击率与上周持平。'"
    status, route = (
        pick(5, success=88, unsupported=8, failed=2, stopped=1, waiting=1),
        pick(6, workflow=7, story=2, policy=1),
    )
    duration = f"round(exp(3 + ({draw(7, 300)} + {draw(8, 300)}) / 100.0), 2)"
    tokens = f"CASE WHEN {route} = 'policy' THEN 500 + {draw(9, 8000)} ELSE 0 END"
    said = {"created_at": at, "status": status, "route": route, "answer": answer}
    fill(
        Trace, operator, size, id=key("trace"), member_id=asker, input=question, duration_ms=duration,
        origin=pick(10, turn=95, call=2, evaluation=3), rating=pick(11, _=90, up=7, down=3), prompt_tokens=tokens,
        cost=f"{tokens} * 2e-6", context=f"jsonb_build_object('conversation_id', {key('chat', 'n / 4')})", **said,
    )  # fmt: skip
    fill(
        Step, operator, size, id="n", trace_id=key("trace"), number="1", kind="'tool'", created_at=at, started_ms="0",
        name=pick(12, **{TOOL: 6, "search_knowledge": 3, "other": 1}), duration_ms=f"{duration} / 2",
        status=pick(13, success=96, failed=3, unsupported=1), input="""'{"metric": "spend"}'""",
    )  # fmt: skip
    groups = size // A_GROUP
    fill(
        Group, operator, size, A_GROUP, id=key("group", f"n / {A_GROUP}"), question=question, created_at=at, last_at=at
    )
    # A few groups are large, and most are small.
    group = key("group", f"1 + floor({groups} * power({draw(14, 10**6)} / 1e6, 3))::int")
    reason = pick(15, unsupported=40, rated_down=25, sampled=15, asked_again=10, failed=7, slow=3)
    # The annotators are nine days behind.
    is_labelled = f"n < {size * 0.9}"
    fill(
        Case, operator, size, A_CASE, id=key("case"), trace_id=key("trace"), asker_id=asker, today=f"{at}::date",
        question=question, masked_question=question, masked_answer=answer, reasons=f"ARRAY[{reason}]", group_id=group,
        is_settled=is_labelled, **said | {"status": pick(16, success=53, unsupported=40, failed=7)},
    )  # fmt: skip
    counts = f"SELECT group_id, count(*) FROM {Case._meta.db_table} GROUP BY 1"
    sql(f"UPDATE {Group._meta.db_table} SET count = found.count FROM ({counts}) found WHERE id = group_id")
    fill(
        Label, operator, size, A_CASE, is_labelled, id=key("label"), case_id=key("case"), by_id=f"'{operator.id}'",
        created_at=at, verdict=pick(17, good=1, bad=1), settled="true",
    )  # fmt: skip
    # Enough are open to fill the board at either size, or its ratio would only count the cards drawn.
    is_done = f"{draw(22, 10)} < 7"
    fill(
        Ticket, operator, size, A_TICKET, id=key("ticket", f"n / {A_TICKET}"), number=f"n / {A_TICKET}", title=question,
        kind=pick(18, fault=4, request=1), source="'label'", created_at=at, started_at=at, updated_at=at,
        state=f"CASE WHEN {is_done} THEN 'resolved' ELSE {pick(19, open=2, in_progress=1, proposed=1)} END",
        deadline=f"{at} + interval '1 day'", priority=f"1 + {draw(20, 4)}",
        closed_at=f"CASE WHEN {is_done} THEN {at} + interval '1 hour' * {draw(21, 28)} END",
    )  # fmt: skip
    fill(
        Link, operator, size, A_TICKET // 5, id=key("link"), ticket_id=key("ticket", f"(n - 1) / {A_TICKET} + 1"),
        case_id=key("case"), asker_id=asker, how="'label'", created_at=at,
    )  # fmt: skip
    counts = f"SELECT ticket_id, count(DISTINCT asker_id) FROM {Link._meta.db_table} GROUP BY 1"
    sql(f"UPDATE {Ticket._meta.db_table} SET asker_count = found.count FROM ({counts}) found WHERE id = ticket_id")


def add_tallies(operator: Member) -> None:
    """The product's own counts, once for each set of rows that count alike, and then its own folding."""
    hour = "date_trunc(CASE WHEN created_at > now() - interval '3 days' THEN 'hour' ELSE 'day' END, created_at)"
    rounded = "round(duration_ms::numeric, 1 - floor(log(duration_ms))::int)::float"
    found: defaultdict[datetime, defaultdict[str, tallies.Counts]] = defaultdict(lambda: defaultdict(tallies.Counts))

    def count(start: datetime, subject: str, counts: dict[str, float], times: int) -> None:
        found[start][subject].update({name: amount * times for name, amount in counts.items()})

    trace, step = Trace(), Step()
    turns = f"SELECT {hour}, status, route, rating, {rounded}, avg(cost), count(*) FROM {Trace._meta.db_table}"
    for start, *fields, times in sql(f"{turns} WHERE origin = 'turn' GROUP BY 1, 2, 3, 4, 5"):
        trace.status, trace.route, trace.rating, trace.duration_ms, trace.cost = fields
        count(start, tallies.TURNS, tallies.turn_counts(trace, 3), times)
    calls = f"SELECT {hour}, status, {rounded}, count(*) FROM {Step._meta.db_table} WHERE name = %s GROUP BY 1, 2, 3"
    for start, *fields, times in sql(calls, [TOOL]):
        step.status, step.duration_ms = fields
        count(start, tallies.of_tool(TOOL), tallies.call_counts(step), times)
    cases = f"SELECT {hour}, group_id, count(*) FROM {Case._meta.db_table} WHERE status <> 'success' GROUP BY 1, 2"
    for start, group_id, times in sql(cases):
        count(start, tallies.UNANSWERED, {str(group_id): 1}, times)
    for start, counted in found.items():
        tallies.add(operator.organisation_id, start, counted)
    note_queue(operator.organisation_id)
    tallies.fold()
