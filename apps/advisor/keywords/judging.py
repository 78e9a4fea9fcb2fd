"""Words with a history, as suggestions: their evidence, their bid and the reason in words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from apps.advisor.keywords.history import Word, Words
from apps.advisor.keywords.suggestions import Kind, Source, Suggestion
from apps.advisor.keywords.valuing import Yardstick, capped, cpc_of
from apps.cards.formats import show

SURE = 0.8
SMALLEST_STEP = 0.1
FEWEST_CLICKS = 10
# One order, gained or missed, is luck.
FEWEST_ORDERS = 2


@dataclass(frozen=True)
class Judge:
    """For the words of one dimension."""

    words: Words
    yardstick: Yardstick
    currency: str

    @property
    def has_sales(self) -> bool:
        return self.yardstick.measure != "ctr"

    def money(self, amount: float) -> str:
        return show(amount, "money", self.currency)

    def evidenced(self, kind: Kind, word: Word, source: Source, reason: str) -> Suggestion:
        figures = {metric.value: round(getattr(word.sums, metric.value), 2) for metric in self.words.metrics}
        named = {"kind": kind, "word": word.text, "source": source, "reason": reason}
        owners = {"campaign": word.campaign, "ad_group": word.ad_group}
        return Suggestion.model_validate(named | owners | figures | {"cpc": round(cpc_of(word.sums), 2) or None})

    def priced(self, kind: Kind, word: Word, source: Source, reason: str) -> Suggestion:
        found, cpc = self.evidenced(kind, word, source, reason), cpc_of(word.sums)
        if cpc:
            worth = self.yardstick.worth(word)
            found.bid = capped(worth.price, cpc)
            found.step = round(found.bid / cpc - 1, 4)
            found.click_value = worth.click_value and round(worth.click_value, 2)
        return found

    def way_of(self, word: Word) -> Kind | None:
        """Its own figures must point the same way as the estimate, or the mean alone would be moving its bid."""
        cpc = cpc_of(word.sums)
        if not cpc or word.sums.clicks < FEWEST_CLICKS:
            return None
        worth = self.yardstick.worth(word)
        bid = capped(worth.price, cpc)
        is_barren = not word.sums.sold and self.has_sales and self.yardstick.orders_due(word) >= FEWEST_ORDERS
        if is_barren and bid < cpc * (1 - SMALLEST_STEP / 2):
            return "lower"
        if worth.chance_too_dear >= SURE and max(bid, worth.raw_price) <= cpc * (1 - SMALLEST_STEP):
            return "lower"
        is_proven = self.yardstick.sample(word.sums)[0] >= FEWEST_ORDERS and worth.chance_too_dear <= 1 - SURE
        return "raise" if is_proven and min(bid, worth.raw_price) >= cpc * (1 + SMALLEST_STEP) else None

    def stake(self, word: Word) -> float:
        """What its clicks were worth beyond their cost."""
        return self.yardstick.worth(word).price * word.sums.clicks - word.sums.spend

    def appraisal(self, word: Word) -> str:
        sums, worth = word.sums, self.yardstick.worth(word)
        prices = {"price": self.money(worth.price), "cpc": self.money(cpc_of(sums))}
        if not self.has_sales:
            rates = {"rate": show(worth.rate, "percent"), "mean": show(self.yardstick.target, "percent")}
            return _("Its click rate is about %(rate)s, against the account's %(mean)s.") % rates
        if not sums.sold:
            return _("No sale. A click is worth %(price)s and costs %(cpc)s.") % prices
        if self.yardstick.measure == "roi":
            roi = {"roi": show(sums.revenue / sums.spend, "number")}
            return _("ROI %(roi)s. A click is worth %(price)s and costs %(cpc)s.") % (prices | roi)
        cost = {"cost": self.money(sums.spend / sums.orders)}
        return _("%(cost)s an order. A click is worth %(price)s and costs %(cpc)s.") % (prices | cost)


def bid_changes(judge: Judge, keywords: list[Word]) -> list[Suggestion]:
    moved = [(way, word) for word in keywords if (way := judge.way_of(word))]
    moved.sort(key=lambda each: -abs(judge.stake(each[1])))
    return [judge.priced(way, word, "keyword", judge.appraisal(word)) for way, word in moved]
