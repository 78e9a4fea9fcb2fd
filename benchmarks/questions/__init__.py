"""How often data questions are answered right, declined or answered wrong, on a made-up shop.

    python -m benchmarks.questions [BATCH ...] [-v]   score batches (names or paths; all by default); -v shows each miss
    python -m benchmarks.questions --names            the shop's names and dates
    python -m benchmarks.questions --expected BATCH   the expected rows, without asking the product

Today is Thursday 2026-09-17. A batch is a YAML list of conversations; each maps its questions, in order, to what is
expected of them. An expectation is complete in itself, even for a follow-up: `decline`, or clauses joined by `;`.

    - 上周花费最高的三个计划: in 09-07..09-13; by campaign; top 3 spend
      第二个的投产呢: in 09-07..09-13; only row 2; show roi

    in PERIOD                  required: 7d (ending yesterday), 09-16, 09-07..09-13, 2025-11-11 or a month, 2026-08
    by campaign, month         a row for each: scene, campaign, product, keyword, date, week, month; else one total
    show spend, roi            metric keys; those in the other clauses are shown anyway
    only campaign A, B         whole names; `not scene A` leaves them out; both may repeat
    only those, only row 2     the rows expected of the turn or part before; `not those` too
    if roi >= 2                on each row, with > >= < <= or =; may repeat; 3% is written 0.03
    top 3 spend, bottom 1 cpc  a ranking; with no count, of every row
    vs PERIOD                  adds spend_previous, spend_change and spend_change_rate, for `top` and `if` too
    share spend                adds spend_share: of the total before any filter on the dimensions in `by`
    A && B                     several parts, all checked. In `A >> B`, A only finds the `those` of B
"""
