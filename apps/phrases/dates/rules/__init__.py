"""The grammar. Of two phrases that end at the same place, the one whose rule comes first wins."""

from apps.phrases.dates.chart import Grammar
from apps.phrases.dates.rules import derived, named, ranges, recent, sales

GRAMMAR = Grammar(recent.rule, named.rule, derived.rule, sales.rule, ranges.rule)
