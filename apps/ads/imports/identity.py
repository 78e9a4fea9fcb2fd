"""Which campaign, product or the like a report means, and what it is called now."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Max

from apps.ads.imports import sql
from apps.ads.models import AdAccount, Entity, Mention, Report
from apps.ads.reports import Named, ReadReport
from apps.ads.vocabulary import Dimension

WITH_IDS = (Dimension.CAMPAIGN, Dimension.AD_GROUP, Dimension.PRODUCT, Dimension.AUDIENCE, Dimension.CREATIVE)


class Key(NamedTuple):
    """What tells an entity from the others: its id or, failing that, its name."""

    dimension: str
    external_id: str
    name: str


def key_of(dimension: str, external_id: str, name: str) -> Key:
    return Key(dimension, external_id, "" if external_id else name)


class Identities:
    """What all of an account's reports, taken together, say about its ids and names."""

    def __init__(self, account: AdAccount) -> None:
        mentions = Mention.objects.filter(report__account=account).values_list("dimension", "external_id", "name")
        # A report with ids and no names gives the id as the name, which never beats a real one.
        self._oldest_first = sorted(
            mentions.annotate(latest=Max("recency")), key=lambda row: (row[2] not in ("", row[1]), row[3], row[2])
        )
        ids: dict[tuple[str, str], set[str]] = defaultdict(set)
        for dimension, external_id, name, _latest in self._oldest_first:
            if external_id and name:
                ids[dimension, name].add(external_id)
        # Each name that came without an id -> the ids that other reports have shown under it.
        self.candidates = {
            (dimension, name): ids[dimension, name]
            for dimension, external_id, name, _latest in self._oldest_first
            if not external_id
        }

    def key(self, dimension: str, external_id: str, name: str) -> Key:
        """A bare name means the one id that has had it. If several have, it stands for all of them together."""
        ids = self.candidates.get((dimension, name), ())
        if not external_id and len(ids) == 1:
            [external_id] = ids
        return key_of(dimension, external_id, name)

    def names(self) -> dict[Key, str]:
        return {self.key(*mention[:3]): mention[2] for mention in self._oldest_first}

    def shared_names(self) -> list[tuple[Key, Key]]:
        """Each bare name that fits several ids, paired with each of them."""
        return [
            (Key(dimension, "", name), Key(dimension, external_id, ""))
            for (dimension, name), ids in self.candidates.items()
            if len(ids) > 1
            for external_id in ids
        ]

    def changed_since(self, before: "Identities") -> set[str]:
        """The dimensions in which some bare name has come to mean something else."""
        return {bare[0] for bare, ids in self.candidates.items() if before.candidates.get(bare, ids) != ids}


def record_mentions(report: Report, read: ReadReport) -> dict[tuple[str, Named], int]:
    """Note how the report wrote what can have an id. Return the mentions that came without one."""
    uploaded = int(report.created_at.timestamp() * 1e6)
    last_days: dict[tuple[str, Named], int] = {}
    for column, dimension in enumerate(read.dimensions):
        if dimension in WITH_IDS:
            for named, end in {(row.entities[column], row.end) for row in read.rows}:
                mention = dimension.value, named
                last_days[mention] = max(last_days.get(mention, 0), end.toordinal() if end else 0)
    ids = sql.insert(
        Mention,
        ["report_id", "dimension", "external_id", "name", "recency"],
        [(report.id, kind, *named, [day, uploaded, report.position]) for (kind, named), day in last_days.items()],
    )
    return {mention: row_id for mention, row_id in zip(last_days, ids, strict=True) if not mention[1].external_id}


def plain_names(reads: Iterable[ReadReport]) -> dict[Key, str]:
    """Keywords, regions and the like, which are nothing but their names."""
    return {
        Key(dimension.value, "", name): name
        for read in reads
        for column, dimension in enumerate(read.dimensions)
        if dimension not in WITH_IDS
        for name in {row.entities[column].name for row in read.rows}
    }


def save_entities(account: AdAccount, names: dict[Key, str]) -> dict[Key, int]:
    """Make the entities that are missing and rename the others. One that stays keeps its row id."""
    ids: dict[Key, int] = {}
    renamed = []
    known = account.entities.filter(dimension__in={key.dimension for key in names})
    for row_id, dimension, external_id, name in known.values_list("id", "dimension", "external_id", "name"):
        key = key_of(dimension, external_id, name)
        ids[key] = row_id
        if names.get(key, name) != name:
            renamed.append(Entity(id=row_id, name=names[key]))
    Entity.objects.bulk_update(renamed, ["name"], batch_size=1000)
    new = sorted(names.keys() - ids.keys())
    rows = [(account.id, key.dimension, key.external_id, names[key]) for key in new]
    ids.update(zip(new, sql.insert(Entity, ["account_id", "dimension", "external_id", "name"], rows), strict=True))
    return ids


def repoint(account: AdAccount, dimension: str, identities: Identities, ids: dict[Key, int]) -> None:
    """Give each figure that came with a bare name the entity that the name means now."""
    bare = Mention.objects.filter(report__account=account, dimension=dimension, external_id="")
    mentions = list(bare.values_list("id", "name", "report_id"))
    sql.execute(
        f"""
        UPDATE ads_figure SET {dimension} = moved.entity
        FROM (SELECT id, unnest(mentions) AS mention FROM ads_figure WHERE report_id = ANY(%s)) written
        JOIN unnest(%s::bigint[], %s::bigint[]) moved (mention, entity) USING (mention)
        WHERE ads_figure.id = written.id AND {dimension} <> moved.entity
        """,
        [
            list({report_id for _id, _name, report_id in mentions}),
            [mention_id for mention_id, _name, _report in mentions],
            [ids[identities.key(dimension, "", name)] for _id, name, _report in mentions],
        ],
    )


def drop_unused_entities(account: AdAccount, dimension: str) -> None:
    reports = list(account.reports.filter(dimensions__contains=[dimension]).values_list("id", flat=True))
    sql.execute(
        f"""
        DELETE FROM ads_entity WHERE id IN (
            SELECT id FROM ads_entity WHERE account_id = %(account)s AND dimension = %(dimension)s
            EXCEPT SELECT {dimension} FROM ads_figure WHERE report_id = ANY(%(reports)s)
            EXCEPT SELECT {dimension} FROM ads_replacedfigure WHERE report_id = ANY(%(reports)s)
        )
        """,
        {"account": account.id, "dimension": dimension, "reports": reports},
    )
