"""A made-up shop: its services, and for each kind of long-tail question the wordings and a model's right run.

All of it is model-written. A number settles everything about one order, campaign or product.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from apps.tools.actions import create_tool
from apps.tools.agents import CONTROLLER
from apps.tools.definition import define
from tests.loopback import Reply

CITIES = ["宁波", "郑州", "成都", "厦门", "西安"]
WORDS = ["帐篷", "睡袋", "折叠椅", "营地灯", "天幕", "防潮垫", "炉头", "登山杖"]


def number_in(id):
    return int("".join(filter(str.isdigit, id)))


def dice(number, salt):
    return random.Random(f"{salt}{number}")


def order(number):
    return {"parcel_id": f"P{number * 7 + 13}", "refund_id": f"R{number * 3 + 5}", "buyer": {"name": f"买家{number}"}}


def parcel(id):
    number = (number_in(id) - 13) // 7
    return {"parcel_id": id, "held_in": CITIES[number % 5], "days": dice(number, "days").randint(6, 18)}


def refund(id):
    roll = dice(id, "refund")
    return {"refund": {"status": roll.choice(["paid", "reviewing"]), "amount": roll.randint(2000, 90000) / 100}}


def invoice(id):
    roll = dice(id, "invoice")
    return {
        "invoice_no": f"FP{roll.randint(10**6, 10**7)}",
        "net": roll.randint(900, 9000),
        "tax": roll.randint(50, 800),
    }


def review(id):
    roll = dice(id, "review")
    return {
        "violations": [
            {"word": each} for each in roll.sample(["最好", "第一", "顶级", "国家级"], roll.choice([0, 0, 1, 2, 3]))
        ]
    }


def stock(id):
    roll = dice(id, "stock")
    return {"units": roll.choice([roll.randint(2, 9), roll.randint(60, 400)])}


def coupon(id):
    roll = dice(id, "coupon")
    return {"issued": roll.randint(1000, 5000), "redeemed": roll.randint(100, 900)}


def searches(id):
    roll = dice(id, "searches")
    return {
        "items": [{"word": each, "visits": roll.randint(30, 990)} for each in roll.sample(WORDS, roll.randint(2, 4))]
    }


def ticket(id):
    roll = dice(id, "ticket")
    return {"queue": {"ahead": roll.randint(3, 40)}, "agent_name": roll.choice(["Mira", "Tomas", "Yuki", "Omar"])}


def contract(id):
    roll = dice(id, "contract")
    return {"committed": roll.randint(50, 90) * 1000, "delivered": roll.randint(10000, 45000)}


def stream(id):
    roll = dice(id, "stream")
    return {"viewers": roll.randint(12000, 90000), "peak": roll.randint(300, 2500)}


def shipments(id):
    roll = dice(id, "shipments")
    return {
        "rows": [
            {"depot": each, "boxes": roll.randint(20, 900)}
            for each in roll.sample(["Leeds", "Lyon", "Porto", "Graz"], 3)
        ]
    }


# By name: the description, the parameter, and the service.
TOOLS = {
    "shop_notices": ("查询店铺的物流公告", None, lambda _id: {"notice": "节假日照常营业"}),
    "find_order": ("查询订单及其包裹号、退款单号", "order_id", lambda id: order(number_in(id))),
    "track_parcel": ("查询包裹的物流状态", "parcel_id", parcel),
    "get_refund": ("查询退款单", "refund_id", refund),
    "get_invoice": ("查询发票记录", "bill_id", invoice),
    "get_review": ("读取素材的审核记录", "material_id", review),
    "get_stock": ("读取仓库的库存记录", "sku", stock),
    "get_coupon": ("读取优惠券的发放记录", "coupon_id", coupon),
    "get_searches": ("读取宝贝的进店来源记录", "item_id", searches),
    "get_stream": ("读取直播间的场次记录", "stream_id", stream),
    "get_ticket": ("Reads the helpdesk's record of a ticket", "ticket_id", ticket),
    "get_contract": ("Reads the sales system's record of a contract", "contract_id", contract),
    "get_shipments": ("Reads the depots' records of a batch", "batch_id", shipments),
}


def install(operator, server):
    def answer(asked):
        _root, name, id = asked.path.split("/")
        return Reply(TOOLS[name][2](id))

    server.otherwise = answer
    for name, (description, argument, _service) in TOOLS.items():
        properties = {argument: {"type": "string"}} if argument else {}
        content = {
            "kind": "http",
            "description": description,
            "parameters": {"type": "object", "properties": properties, "required": list(properties)},
            "http": {"url": f"{server.url}/{name}/" + (f"{{{argument}}}" if argument else "all")},
        }
        create_tool(operator, name, define(content), tags=[CONTROLLER], publish=True)


@dataclass(frozen=True)
class Solution:
    calls: list
    # Ways to word the right answer.
    replies: list
    # What a right answer holds, and what it does not.
    facts: list
    not_facts: tuple = ()

    def is_met_by(self, text):
        """Of a story's answer, whose last line names the story."""
        text = text.rpartition("\n")[0].replace(",", "")
        return all(str(each) in text for each in self.facts) and not any(each in text for each in self.not_facts)


@dataclass(frozen=True)
class Kind:
    prefix: str
    questions: list
    solve: Callable

    def question(self, number, wording=0):
        return self.questions[wording % len(self.questions)].format(f"{self.prefix}{number}")

    def solution(self, number):
        return self.solve(f"{self.prefix}{number}")


def call(name, id):
    return name, {TOOLS[name][1]: id}


def stuck(id):
    name, city, days = parcel(order(number_in(id))["parcel_id"]).values()
    replies = [
        f"包裹{name}已在{city}滞留{days}天，请联系快递。",
        f"查到了，您的包裹 **{name}** 目前停在{city}，已经{days}天了，建议催一下物流公司。",
        f"订单{id}的包裹在{city}卡了{days}天。可以联系快递核实。",
    ]
    return Solution([("shop_notices", {}), call("find_order", id), call("track_parcel", name)], replies, [city, days])


def refunded(id):
    name = order(number_in(id))["refund_id"]
    status, amount = refund(name)["refund"].values()
    said, unsaid = ("已原路退回", "审核") if status == "paid" else ("还在审核", "退回")
    replies = [f"这笔退款{amount:.2f}元{said}。", f"订单{id}的{amount:.2f}元退款{said}。"]
    return Solution([call("find_order", id), call("get_refund", name)], replies, [f"{amount:.2f}", said], (unsaid,))


def invoiced(id):
    name, net, tax = invoice(id).values()
    replies = [
        f"发票{name}的价税合计为{net + tax:,}元，其中税额{tax}元。",
        f"发票号{name}，价税合计{net + tax}元，税额{tax}元。",
    ]
    return Solution([call("get_invoice", id)], replies, [name, net + tax, tax])


def reviewed(id):
    found = [each["word"] for each in review(id)["violations"]]
    if not found:
        return Solution([call("get_review", id)], [f"素材{id}没有违禁词，可以投放。"], ["没有"])
    return Solution(
        [call("get_review", id)], [f"素材{id}含有违禁词：{'、'.join(found)}。请删掉后重新提交。"], found, ("没有",)
    )


def stocked(id):
    units = stock(id)["units"]
    said, unsaid = ("库存紧张，请补货", "充足") if units < 30 else ("库存充足", "紧张")
    return Solution([call("get_stock", id)], [f"{id}还剩{units}件，{said}。"], [units, said], (unsaid,))


def redeemed(id):
    issued, used = coupon(id).values()
    replies = [
        f"共发放{issued}张，核销{used}张，核销率{used / issued:.1%}。",
        f"核销率是{used / issued:.1%}（{used}/{issued}）。",
    ]
    return Solution([call("get_coupon", id)], replies, [issued, used, f"{used / issued:.1%}"])


def searched(id):
    items = searches(id)["items"]
    lines = [f"{place}. {each['word']}：{each['visits']}次" for place, each in enumerate(items, 1)]
    return Solution([call("get_searches", id)], ["\n".join([f"宝贝{id}的进店词如下：", *lines])], lines)


def streamed(id):
    viewers, peak = stream(id).values()
    return Solution(
        [call("get_stream", id)], [f"这场共有{viewers / 10000:.2f}万人观看，最高同时在线{peak}人。"], [peak, "万"]
    )


def queued(id):
    found = ticket(id)
    ahead, name = found["queue"]["ahead"], found["agent_name"]
    replies = [
        f"{name} has ticket {id}, with {ahead} ahead of it.",
        f"There are {ahead} tickets before yours. It is with {name}.",
    ]
    return Solution([call("get_ticket", id)], replies, [name, ahead])


def contracted(id):
    committed, delivered = contract(id).values()
    text = f"Of {committed:,} committed, {delivered:,} were delivered, which leaves {committed - delivered:,}."
    return Solution([call("get_contract", id)], [text], [committed - delivered])


def shipped(id):
    most = max(shipments(id)["rows"], key=lambda row: row["boxes"])
    return Solution(
        [call("get_shipments", id)], [f"{most['depot']} holds the most, with {most['boxes']} boxes."], [*most.values()]
    )


KINDS = {
    "parcel": Kind(
        "A",
        [
            "订单{}的物流一直没更新是怎么回事",
            "{}这个订单物流怎么没动静了",
            "物流没更新，订单{}，帮我看看",
            "订单{}的快递卡在哪里了",
        ],
        stuck,
    ),
    "refund": Kind("A", ["订单{}退的钱到账了吗", "{}这个订单的钱退回来没有", "帮我看下订单{}退钱的进度"], refunded),
    "invoice": Kind(
        "B", ["账单{}开票连税一共开了多少", "账单{}的发票含税总额和税额", "含税总额是多少，账单{}"], invoiced
    ),
    "review": Kind("M", ["素材{}里有没有踩线的说法", "{}这个素材有踩线的字眼吗", "素材{}能过审吗"], reviewed),
    "stock": Kind("SKU", ["{}的货还够卖吗", "{}还有多少货，够不够卖", "仓里{}的货撑得住吗"], stocked),
    "coupon": Kind("C", ["券{}被用掉了几成", "券{}发出去以后核销得怎么样", "{}这张券核销了几成"], redeemed),
    "searches": Kind("N", ["买家都是搜什么找到{}的", "{}是被买家搜什么搜到的", "大家搜啥找到{}的"], searched),
    "stream": Kind("L", ["直播{}那场人气怎么样", "{}那场直播来了多少人", "直播{}的人气高峰有多少人"], streamed),
    "ticket": Kind(
        "T",
        [
            "Who is handling ticket {} and how long is the line?",
            "Ticket {}: who is handling it?",
            "Where is ticket {} in the line?",
        ],
        queued,
    ),
    "contract": Kind(
        "K",
        [
            "How much is still owed under contract {}?",
            "Under contract {}, what is still owed?",
            "What remains to be fulfilled on contract {}?",
        ],
        contracted,
    ),
    "depot": Kind(
        "D",
        [
            "Which depot holds most of batch {}?",
            "Batch {}: which depot has the biggest pile?",
            "Where is the bulk of batch {} stored?",
        ],
        shipped,
    ),
}
