"""A release's versions as a page shows them. `releases/history.html` draws the result."""

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404

from apps.releases.actions import previous
from apps.releases.comparison import compare
from apps.releases.models import Release, Rollout, Version

PER_PAGE = 20


def numbered(release: Release | None, typed: int | str | None) -> Version | None:
    if typed in (None, ""):
        return None
    if not str(typed).isdecimal() or len(str(typed)) > 9:
        raise Http404
    return get_object_or_404(Version, release=release, number=typed)


def history_of(release: Release, query: QueryDict) -> dict[str, object]:
    """Unless two are chosen, it compares a draft with the version in force, or the latest with the one before."""
    history = release.versions.order_by("-number")
    new = numbered(release, query.get("new")) or release.latest
    assert new
    usual = release.stable if new == release.draft else None
    old = numbered(release, query.get("old")) or usual or history.filter(number__lt=new.number).first()
    failed = Rollout.objects.filter(version=OuterRef("id"), state=Rollout.State.FAILED)
    listed = history.select_related("author").defer("content").annotate(was_rolled_back=Exists(failed))
    return {
        "release": release,
        "page": Paginator(listed, PER_PAGE).get_page(query.get("page")),
        "numbers": list(history.values_list("number", flat=True)),
        # During a canary, going back means stopping it, which its own panel offers.
        "earlier": [] if release.canary_id else previous(release)[-1:],
        "old": old or new,
        "new": new,
        "stretches": compare((old or new).content, new.content),
    }
