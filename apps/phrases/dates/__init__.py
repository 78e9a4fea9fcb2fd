"""Date phrases in Chinese and English.

`words` and `festivals` hold the vocabulary, `tokens` finds it in the text, `rules` combine it into
`parts` with the parser in `chart`, and `resolve` turns those into days.
"""

from apps.phrases.dates.match import PeriodMatch, match_period

__all__ = ["PeriodMatch", "match_period"]
