from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "apps.accounts"

    def ready(self) -> None:
        from apps.accounts import audit
        from apps.accounts.models import Member
        from apps.core import menu, overview

        menu.add(_("Overview"), "accounts:overview", "home", order=0)
        menu.add(_("Notices"), "accounts:notices", "bell", order=90)
        menu.add(_("Audit log"), "accounts:audit", "log", menu.Section.MONITOR, order=90)
        menu.add(_("Members"), "accounts:members", "members", menu.Section.SETTINGS, order=10)
        menu.adopt("erasure:organisation", "accounts:members")
        menu.add(_("API keys"), "accounts:keys", "key", menu.Section.SETTINGS, order=20)

        overview.add(
            overview.Tile(_("Members"), lambda: Member.objects.filter(is_active=True).count(), "accounts:members", 90),
            overview.Step(_("Invite a colleague"), lambda: Member.objects.count() > 1, "accounts:invite", 90),
            overview.Panel("accounts/recent.html", lambda: {"entries": audit.entries()[:6]}, order=90),
        )
