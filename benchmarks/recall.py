"""How well a few unrelated tools are recalled, and how fast 1,000 are.

The 1,000 tools are generated and really embedded. They share their wording, so common n-grams are in thousands of
samples, as they would be in a real catalogue.
"""

import random
import sys
from collections import Counter
from itertools import count, cycle, islice, product
from pathlib import Path

import yaml
from django.db import connection, transaction

from apps.accounts.models import Member
from apps.jobs.actions import enqueue
from apps.jobs.worker import execute
from apps.search import embedding
from apps.search.embedders import current_embedder
from apps.tools.actions import create_tool
from apps.tools.definition import define
from apps.tools.models import Registration, Sample
from apps.tools.recall import tasks
from apps.tools.recall.finding import recall
from apps.tools.samples.actions import change_sample
from benchmarks.harness import fetch_embedder, instance, interleaved, ratio, sized, verdict

CODE = "def run(arguments, context):\n    return {}\n"
QUERIES, EDITS = sized(300, 10), sized(15, 2)
TOOLS = sized(1000, 20)
OWNERS = {
    "zh": "账户 计划 创意 店铺 商品 门店 仓库 供应商 会员 员工",
    "en": "account campaign creative shop product store warehouse supplier member employee",
}
THINGS = {
    "zh": "余额 发票 合同 预算 标签 地址 评分 日程 权限 报表",
    "en": "balance invoice contract budget label address rating schedule permission report",
}
VERBS = {"zh": "查询 修改 删除 导出 审核", "en": "show change delete export approve"}
WORDINGS = {
    "zh": "{v}{o}的{t}|帮我{v}一下{o}{n}的{t}|我想{v}这个{o}的{t}|{o}的{t}在哪里{v}|请{v}上个月的{o}{t}|能不能{v}{o}{t}"
    "|麻烦把{o}{n}的{t}{v}了|{t}怎么{v}，是{o}的|马上{v}所有{o}的{t}|需要{v}新{o}的{t}，谢谢|老板让我{v}下{o}{n}那边的{t}",
    "en": "{v} the {t} of my {o}|please {v} the {t} for {o} {n}|I want to {v} this {o}'s {t}|where do I {v} a {o} {t}"
    "|{v} last month's {o} {t}|can you {v} the {o} {t}|kindly {v} {t} on {o} {n}|how to {v} the {t}, for a {o}"
    "|{v} every {o}'s {t} now|need to {v} the new {o} {t}, thanks|my boss asked me to {v} the {t} over at {o} {n}",
}


def publish(operator: Member, name: str, tag: str, description: str, positive: list[str], negative: list[str]) -> None:
    definition = define({"kind": "python", "code": CODE, "description": description})
    samples = {Sample.Kind.POSITIVE: positive, Sample.Kind.NEGATIVE: negative}
    create_tool(operator, name, definition, tags=[tag], samples=samples, publish=True)


def accuracy(operator: Member) -> None:
    written = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
    for language, content in written.items():
        right, tried = Counter[str](), Counter[str]()
        marks: list[tuple[str, bool]] = []
        for name, tool in content["tools"].items():
            publish(operator, f"{language}_{name}", language, tool["description"], tool["positive"], tool["negative"])
        for short, tool in content["tools"].items():
            name = f"{language}_{short}"
            asked, copies, away = (
                [recall(operator, query, [language]) for query in tool[kind]] for kind in ("asked", "copies", "away")
            )
            marks += [("first", each.tools[0].name == name) for each in asked]
            marks += [("matched", each.match == name) for each in asked]
            marks += [("clear and wrong", each.clear and each.match != name) for each in asked]
            marks += [("copies clear", each.clear and each.match == name) for each in copies]
            marks += [("kept away", all(other.name != name for other in each.tools)) for each in away]
        ordinary = [recall(operator, query, [language]) for query in content["ordinary"]]
        marks += [("ordinary rejected", not each.match) for each in ordinary]
        marks += [("ordinary clear", each.clear) for each in ordinary]
        for label, mark in marks:
            right[label] += mark
            tried[label] += 1
        print(
            f"{language}: " + ", ".join(f"{label} {right[label]}/{total}" for label, total in tried.items()), flush=True
        )


def fill(operator: Member) -> list[str]:
    """Publishes the tools, and gives a question for each that is none of its samples."""
    chance, numbers, queries = random.Random(1), count(), []
    with transaction.atomic():
        for language, wordings in WORDINGS.items():
            every = product(OWNERS[language].split(), THINGS[language].split(), VERBS[language].split())
            for o, t, v in islice(every, TOOLS // len(WORDINGS)):
                texts = [each.format(o=o, t=t, v=v, n=chance.randrange(10**5)) for each in wordings.split("|")]
                chance.shuffle(texts)
                queries.append(texts.pop())
                publish(operator, f"tool{next(numbers)}", "many", f"{v} {o} {t}", texts, [])
    execute(enqueue(tasks.index_tools(), operator).id)
    connection.cursor().execute("ANALYZE")
    return chance.sample(queries, QUERIES)


def speed(operator: Member) -> bool:
    queries, embedder = fill(operator), current_embedder(operator.organisation_id)
    ours, theirs = cycle(queries), cycle(queries)

    def whole() -> None:
        assert recall(operator, next(ours), ["many"]).ranking.by_meaning

    (cold,) = interleaved(1, whole)
    next(theirs)
    recalling, bare = interleaved(QUERIES, whole, lambda: embedding.embed_query(embedder, next(theirs)))

    tools = iter(Registration.objects.filter(tags=["many"]))

    def edit() -> None:
        tool = next(tools)
        text = f"给我来一份{chr(0x5000 + int(tool.name.removeprefix('tool')))}字号的秘制配方"
        change_sample(operator, tool.samples.all()[0], text)
        found = recall(operator, f"请{text}", ["many"])
        assert found.tools[0].name == tool.name
        assert found.ranking.standings[0].tool.positive.embedded.all()

    slowest = max(interleaved(1, edit)[0].wall for _ in range(EDITS))
    verdict(f"a process's first recall among {TOOLS:,} tools", f"{cold.wall:.2f} s")
    return all(
        [
            ratio(f"recall among {TOOLS:,} tools, against embedding the query", recalling, bare, 3),
            verdict(f"the slowest of {EDITS} sample edits and their recalls, in seconds", f"{slowest:.2f}", slowest, 2),
        ]
    )


def main() -> bool:
    fetch_embedder()
    with instance() as operator:
        accuracy(operator)
        return speed(operator)


if __name__ == "__main__":
    sys.exit(not main())
