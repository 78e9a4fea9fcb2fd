"""Which rows of a table are ticked: their places in the answer's own order, from 0, written as `0,2-5`."""

import re

from django.utils.translation import gettext as _

from apps.core.errors import Problem

RUN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def ticked(runs: str | None, count: int) -> set[int]:
    """None means every row, and an empty text no row."""
    if runs is None:
        return set(range(count))
    places: set[int] = set()
    for run in set(runs.split(",")) if runs else ():
        found = RUN.fullmatch(run.strip())
        if not found or not int(found[1]) <= int(found[2] or found[1]) < count:
            message = _("rows takes places from 0 to %(last)d, written like 0,2-5.")
            raise Problem(message % {"last": max(count - 1, 0)})
        places.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return places
