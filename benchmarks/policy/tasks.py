"""An order service, the questions about it, and what the scripted model does with each."""

import json
import re
from random import Random

from benchmarks.policy.contenders import ITERATION, THOUGHT
from benchmarks.policy.model import Request, Step, concluding, offered, this_turn
from tests.loopback import Asked, Reply

# Name: description, path, argument.
TOOLS = {
    "find_order": ("查询订单及其包裹号", "/orders/{order_id}", "order_id"),
    "track_parcel": ("查询包裹的物流状态", "/parcels/{parcel_id}", "parcel_id"),
    "parcel_scans": ("列出包裹的全部物流扫描记录", "/scans/{parcel_id}", "parcel_id"),
    "shop_notices": ("查询店铺的物流公告", "/notices", ""),
}
CITIES = ("宁波", "郑州", "成都", "厦门", "西安", "沈阳")
ROWS = 200
# Each is asked of a parcel's scans, the first with a call and the second of the same rows.
EXTREMES = {"minutes": "停留最久", "weight": "称重最大"}


def serve(asked: Asked) -> Reply:
    _root, kind, id = asked.path.split("/")
    number = int(id[1:])
    if kind == "orders":
        return Reply({"order_id": id, "parcel_id": f"P{number * 7}"})
    return Reply(scans(id) if kind == "scans" else {"held_in": CITIES[number % 6], "days": number % 9 + 11})


def scans(parcel: str) -> list[dict[str, str | int]]:
    """The greatest of each measure lies in the middle, where no preview reaches."""
    random = Random(parcel)
    rows: list[dict[str, str | int]] = [
        {
            "gate": f"G{random.randrange(1000, 9999)}",
            "city": random.choice(CITIES),
            "minutes": random.randrange(5, 500),
            "weight": random.randrange(900, 1100),
        }
        for _ in range(ROWS)
    ]
    for measure in EXTREMES:
        rows[random.randrange(50, 150)][measure] = random.randrange(2000, 3000)
    return rows


def stuck(number: int) -> tuple[str, str]:
    """A question that takes two tools, and words of its answer."""
    return f"订单A{number}的物流一直没更新是怎么回事", f"{CITIES[number * 7 % 6]}滞留{number * 7 % 9 + 11}天"


def trace_parcel(request: Request) -> Step:
    question, results = this_turn(request)
    node, known = request["messages"][0]["content"], "".join(results)
    if THOUGHT in node:
        return ("先用订单号查出对应的包裹号。", "再用包裹号查询它的物流状态。")[len(results)]
    if len(results) == 2:
        parcel, city, days = (last(pattern, known) for pattern in (r"P\d+", "|".join(CITIES), r'days"?: ?(\d+)'))
        return concluding(request, f"包裹{parcel}已在{city}滞留{days}天。建议联系快递核实。如果丢件，可以申请补发。")
    if ITERATION in node:
        return "CONTINUE"
    if results:
        return "track_parcel", {"parcel_id": last(r"P\d+", known)}
    return "find_order", {"order_id": last(r"A\d+", question)}


def conversation() -> list[tuple[str, str]]:
    """Ten questions, each with the gate that answers it."""
    return [
        (
            f"包裹{parcel}的物流一直没更新，哪个分拣口{words}",
            str(max(scans(parcel), key=lambda row: row[measure])["gate"]),
        )
        for parcel in (f"P{7000 + 7 * number}" for number in range(5))
        for measure, words in EXTREMES.items()
    ]


def read_scans(request: Request) -> Step:
    question, results = this_turn(request)
    measure = next(name for name, words in EXTREMES.items() if words == last("|".join(EXTREMES.values()), question))
    parcel = last(r"P\d+", question)
    if measure == "minutes" and not results:
        return "parcel_scans", {"parcel_id": parcel}
    if "read_variable" not in offered(request):
        rows = json.loads([each["content"] for each in request["messages"] if each["role"] == "tool"][-1])
        return concluding(request, f"是{max(rows, key=lambda row: row[measure])['gate']}分拣口。")
    if len(results) < 1 + (measure == "minutes"):
        shown = results[0] if results else json.dumps(request["messages"], ensure_ascii=False)
        pattern = r"v\d+_\d+" if results else r"parcel_scans.*?(v\d+_\d+)"
        return "read_variable", {"name": last(pattern, shown), "sort": f"-{measure}", "limit": 1}
    return concluding(request, f"是{last(GATE, results[-1])}分拣口。")


GATE = r"G\d{4}"


def last(pattern: str, text: str) -> str:
    return re.findall(pattern, text)[-1]
