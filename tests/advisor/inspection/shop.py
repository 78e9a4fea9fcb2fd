"""Reports of steady plans, with changes in their last days."""

from datetime import timedelta

from apps.ads.calendar.actions import change_sale
from apps.ads.calendar.reading import touching
from apps.phrases.period import Period
from tests.ads.helpers import load_report

PLANS = ("Lamps", "Chairs", "Desks", "Rugs")
COLUMNS = ("Impressions", "Clicks", "Spend", "Orders", "Revenue")


def figures(impressions=1, ctr=1, cpc=1, cvr=1, aov=1):
    clicks = 1000 * impressions * ctr
    orders = clicks * 0.05 * cvr
    return dict(zip(COLUMNS, (20000 * impressions, clicks, clicks * cpc, orders, orders * 80 * aov), strict=True))


def load(account, *changes, days=30, ago=1, plans=PLANS, columns=COLUMNS):
    """A change is a plan, the days before the report's end that it covers (0 is the last), and its factors."""
    end = account.today() - timedelta(ago)
    lines = [",".join(("Date", "Campaign", *columns))]
    for back in range(days):
        for place, plan in enumerate(plans):
            factors = {"impressions": 1 + 0.03 * ((back * 3 + place) % 5 - 2)}
            for name, backs, changed in changes:
                factors |= changed if name == plan and back in backs else {}
            row = figures(**factors)
            lines.append(",".join((str(end - timedelta(back)), plan, *(str(round(row[each])) for each in columns))))
    load_report(account, "\n".join(lines))
    # Whatever the day on which the tests run, it has no sale but those that they add.
    for entry in touching(account, Period(start=end - timedelta(days), end=end)):
        if not entry.own:
            change_sale(account.members.first(), account, entry, enabled=False)
    return end
