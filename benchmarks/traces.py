"""Whether the lists and the overview take at most twice as long with a million traces as with 100,000.

Words given as arguments choose the addresses that hold one of them.
"""

import re
import sys
from collections import defaultdict
from datetime import timedelta
from functools import partial

from django.test import Client
from django.utils import timezone

from apps.accounts.actions import add_member, issue_key
from apps.accounts.models import Member, Role
from apps.evaluation.cases.models import Group
from apps.tools.registry import registrations
from apps.traces.models import Trace
from benchmarks import traffic
from benchmarks.harness import Timing, instance, interleaved, ratio, sized

SIZES = {"large": sized(1_000_000, 20_000), "small": sized(100_000, 10_000)}
ASKERS, ROUNDS, LIMIT = 10, sized(5, 1), 2


def both(page: str, api: str, *queries: str) -> list[str]:
    return [f"{path}?{query}".rstrip("?") for query in queries for path in (page, f"/api/v1{api}")]


def sorts(page: str, *names: str) -> list[str]:
    return [f"{page}?sort={sign}{name}" for name in names for sign in ("", "-")]


def addresses(operator: Member, asker: Member) -> list[str]:
    tool = registrations(operator.organisation_id).get(name=traffic.TOOL)
    calls, group = f"/tools/{tool.id}/calls/", Group.objects.latest("count").id
    conversation = Trace.objects.earliest("created_at").context["conversation_id"]
    since, until = (timezone.now().date() - timedelta(days=back) for back in (40, 30))
    narrowed = ["", "status=failed", "route=policy", f"since={since}&until={until}", "q=发票", "q=nowhere"]
    return [
        *both("/overview/", "/overview/figures", "days=7", "days=30", "days=90"),
        *both("/traces/", "/traces", *narrowed, "rating=down", "origin=call", f"q={conversation}"),
        *both("/traces/", "/traces", "status=unsupported&route=story", "page=20&offset=950"),
        *(f"/traces/?member={asker.id}", f"/api/v1/traces?member_id={asker.id}"),
        *sorts("/traces/", "status", "route", "duration_ms", "used", "cost"),
        *("/traces/?sort=created_at", f"/traces/?origin=turn&since={until}&sort=-duration_ms"),
        *both(calls, f"/tools/{tool.name}/calls", "period=24h", "period=30d", "period=30d&status=failed"),
        *sorts(calls, "duration_ms"),
        *both("/evaluation/cases/", "/evaluation/cases", *narrowed, "reason=slow", f"group={group}&group_id={group}"),
        *both("/evaluation/cases/groups/", "/evaluation/case-groups", ""),
        *(f"/evaluation/labelling/{page}" for page in ("waiting/", "waiting/?q=发票", "work/", "conflicts/")),
        *both("/evaluation/labelling/labels/", "/evaluation/labels", "", "verdict=bad"),
        *both("/tickets/list/", "/tickets", "", "state=resolved", "kind=request", "q=发票"),
        *sorts("/tickets/list/", "priority", "asker_count", "deadline"),
        *both("/tickets/review/", "/tickets/requests", ""),
        "/tickets/",
    ]


def get(client: Client, schema: str, address: str) -> None:
    traffic.use(schema)
    response = client.get(address)
    assert response.status_code == 200, (address, response.status_code)
    assert traffic.sql("SELECT current_schema") == [(schema,)]


def main() -> bool:
    with instance() as operator:
        askers = [add_member(operator.organisation, f"asker{n}", Role.ADVERTISER) for n in range(ASKERS)]
        for schema, size in SIZES.items():
            traffic.make(schema, size, operator, askers)
            assert Trace.objects.count() == size
        secret = issue_key(operator, "benchmark")
        client = Client(headers={"Authorization": f"Bearer {secret}", "Host": "localhost"})
        client.force_login(operator)
        timed: dict[str, list[tuple[str, Timing, Timing]]] = defaultdict(list)
        for address in addresses(operator, askers[0]):
            if any(word in address for word in sys.argv[1:] or [""]):
                works = [partial(get, client, schema, address) for schema in SIZES]
                interleaved(1, *works)
                large, small = interleaved(ROUNDS, *works)
                print(f"{large.wall / small.wall:.2f} {address}", flush=True)
                timed[address.removeprefix("/api/v1").split("/")[1].partition("?")[0]].append((address, large, small))
        met = []
        for part, found in timed.items():
            address, large, small = max(found, key=lambda each: each[1].wall / each[2].wall)
            worst = re.sub(r"[0-9a-f-]{36}", "ID", address)
            met.append(ratio(f"the worst of {len(found)} addresses of {part}, `{worst}`", large, small, LIMIT))
        return all(met)


if __name__ == "__main__":
    sys.exit(not main())
