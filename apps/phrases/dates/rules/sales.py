"""All the days of a sale, as against the festival that it is named after: 双11期间, during Black Friday."""

from apps.phrases.dates.chart import Rules
from apps.phrases.dates.parts import Chain, Part

rule = Rules()


@rule("DATE", "DATE 的? @sale", "during|throughout the? DATE", "整个 DATE")
def whole_sale(chain: Chain) -> Chain | None:
    *outer, last = chain
    return (*outer, last._replace(kind="sale", bare=False)) if last.name else None


@rule("DATE", "DATE 当天|当日|那天|那一天|这天|这一天")
def main_day(chain: Chain) -> Chain | None:
    *outer, last = chain
    return (*outer, last._replace(kind="festival")) if last.kind == "sale" else None


@rule("DATE", "DATE 的|'s? SLICE")
def days_of_sale(chain: Chain, part: Part) -> Chain | None:
    return (*chain, part) if chain[-1].kind == "sale" else None


rule("DATE", "the? SLICE of|in the? DATE")(lambda part, chain: days_of_sale(chain, part))
