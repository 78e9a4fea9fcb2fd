"""Suggestions as a card: for each kind, a sentence that stands alone and a table to tick."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from apps.ads.vocabulary import Dimension, Metric
from apps.advisor.keywords.suggestions import Kind, Suggested, Suggestion
from apps.cards.blocks import Block, Cell, Column, Table, Text
from apps.cards.formats import show

NAMED = 5
LONGEST_NAME = 40
TITLES = {
    "add": gettext_lazy("Words to add"),
    "raise": gettext_lazy("Bids to raise"),
    "lower": gettext_lazy("Bids to lower"),
    "exclude": gettext_lazy("Words to exclude"),
}
NOTHING = {
    "add": gettext_lazy("I found no word to add."),
    "raise": gettext_lazy("No keyword is clearly worth a higher bid."),
    "lower": gettext_lazy("No keyword clearly costs more than it is worth."),
    "exclude": gettext_lazy("No word has spent enough without a sale to be excluded safely."),
}
WAYS_TO_EXCLUDE = {
    "keyword": gettext_lazy("Pause the keyword"),
    "search_term": gettext_lazy("Exact negative"),
    "shared_word": gettext_lazy("Phrase negative"),
}


def blocks_for(found: Suggested) -> list[Block]:
    blocks: list[Block] = [Text(text=opening(found), tone="heading")]
    for kind in found.kinds:
        if rows := [row for row in found.rows if row.kind == kind]:
            blocks += [Text(text=summary(kind, rows, found)), table(kind, rows, found.currency)]
    has_history = found.keywords or found.search_terms
    if empty := [kind for kind in found.kinds if kind not in found.found and (has_history or kind == "add")]:
        blocks.append(Text(text=" ".join(str(NOTHING[kind]) for kind in empty)))
    if found.period and not has_history:
        blocks.append(Text(text=_("None of the account's words in this period is about it."), tone="note"))
    return blocks + [Text(text=" ".join(lines), tone="note") for lines in (found.basis, found.gaps) if lines]


def opening(found: Suggested) -> str:
    names = [Truncator(name).chars(LONGEST_NAME) for name in (found.title, *found.names) if name]
    subject = _(", ").join(f"“{name}”" for name in names) or pgettext("keywords for", "the account")
    if not found.period:
        return _("Keywords for %(subject)s") % {"subject": subject}
    span = {"start": found.period.start, "end": found.period.end}
    return _("Keywords for %(subject)s, from the figures of %(start)s to %(end)s") % (span | {"subject": subject})


def summary(kind: Kind, rows: list[Suggestion], found: Suggested) -> str:
    def named(row: Suggestion) -> str:
        bid = show(row.bid, "money", found.currency)
        if kind in ("raise", "lower"):
            bid = f"{show(row.cpc, 'money', found.currency)} → {bid}"
        return _("%(word)s (%(bid)s)") % {"word": row.word, "bid": bid} if row.bid else row.word

    words = _(", ").join(dict.fromkeys(map(named, rows[:NAMED]))) + ("…" if rows[NAMED:] else "")
    said = _("%(title)s (%(count)d): %(words)s") % {"title": TITLES[kind], "count": found.found[kind], "words": words}
    if found.found[kind] > len(rows):
        said += " " + _("The first %(count)d are listed.") % {"count": len(rows)}
    return said


def table(kind: Kind, rows: list[Suggestion], currency: str) -> Table:
    columns = [
        Column(key="word", label=_("Word")),
        Column(key="how", label=_("How to exclude")),
        Column(key="bid", label=_("Suggested bid"), format="money", currency=currency),
        Column(key="step", label=_("Against its CPC"), format="percent", signed=True),
        Column(key="reason", label=_("Reason"), wide=True),
        Column(key="campaign", label=str(Dimension.CAMPAIGN.label)),
        Column(key="ad_group", label=str(Dimension.AD_GROUP.label)),
        *(Column(key=each.value, label=str(each.label), format="count") for each in (Metric.CLICKS, Metric.ORDERS)),
        *(
            Column(key=each.value, label=str(each.label), format="money", currency=currency)
            for each in (Metric.SPEND, Metric.REVENUE)
        ),
    ]
    cells = [row.model_dump() | {"how": str(WAYS_TO_EXCLUDE[row.source]) if kind == "exclude" else ""} for row in rows]
    columns = [column for column in columns if any(row[column.key] not in (None, "") for row in cells)]
    kept = [{column.key: None if row[column.key] == "" else row[column.key] for column in columns} for row in cells]
    return Table(title=str(TITLES[kind]), columns=columns, rows=kept, tickable=True)


def proposals(words: list[str]) -> list[Block]:
    reason = _("Proposed by the model. No history, and so no bid.")
    columns = [Column(key="word", label=_("Word")), Column(key="reason", label=_("Reason"))]
    rows: list[dict[str, Cell]] = [{"word": word, "reason": reason} for word in words]
    said = _("The model also proposes these, with no figures behind them: %(words)s") % {"words": _(", ").join(words)}
    return [Text(text=said), Table(title=_("Words from the model"), columns=columns, rows=rows, tickable=True)]
