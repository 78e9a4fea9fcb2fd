"""An account's figures as plain values, without row ids."""

from django.db.models import Sum

from apps.ads.models import Figure


def spend(account, by="campaign", **filters):
    """Spend by entity name, or by name and id where there is one."""
    labels = {each.id: f"{each.name}#{each.external_id}".rstrip("#") for each in account.entities.all()}
    figures = Figure.objects.filter(report__account=account, **filters)
    return {labels[entity]: total for entity, total in figures.values_list(by).annotate(Sum("spend"))}


def snapshot(account):
    account.refresh_from_db()
    entities = {each.id: (each.dimension, each.external_id, each.name) for each in account.entities.all()}
    figures = Figure.objects.filter(report__account=account).select_related("report__source")
    return {
        "account": (account.platform, account.currency),
        "entities": sorted(entities.values()),
        "reports": sorted(account.reports.values_list("source__name", "position", "cut", "rows", "replaced_rows")),
        "figures": sorted(
            (
                each.report.source.name,
                str(each.start),
                str(each.end),
                [entities[getattr(each, dimension)] for dimension in each.report.dimensions],
                each.spend,
            )
            for each in figures
        ),
    }
