from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu, overview


class AdsConfig(AppConfig):
    name = "apps.ads"

    def ready(self) -> None:
        from apps.ads.models import AdAccount, Report
        from apps.ads.synonyms.lookup import synonyms_in
        from apps.tools import context
        from apps.tools.samples.variation.lexicon import PROVIDERS

        context.ad_accounts = AdAccount.visible_to
        PROVIDERS.append(synonyms_in)
        menu.add(_("Ad accounts"), "ads:accounts", icon="chart", order=20)
        menu.add(_("Synonyms"), "synonyms:list", icon="edit", section=menu.Section.SETTINGS, order=5)
        overview.add(
            overview.Tile(_("Ad accounts"), lambda: AdAccount.objects.count(), "ads:accounts", order=20),
            overview.Step(
                _("Import a report from your ad platform"),
                lambda: Report.objects.filter(account__simulated=False).exists(),
                "ads:accounts",
                order=10,
            ),
        )
