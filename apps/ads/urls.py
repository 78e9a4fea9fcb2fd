from django.urls import path

from apps.ads.views import accounts, imports

app_name = "ads"

urlpatterns = [
    path("", accounts.accounts, name="accounts"),
    path("<uuid:account_id>/", accounts.account, name="account"),
    path("<uuid:account_id>/settings/", accounts.settings, name="settings"),
    path("<uuid:account_id>/delete/", accounts.delete, name="delete"),
    path("<uuid:account_id>/grant/", accounts.grant, name="grant"),
    path("<uuid:account_id>/revoke/<uuid:member_id>/", accounts.revoke, name="revoke"),
    path("<uuid:account_id>/upload/", imports.upload, name="upload"),
    path("imports/<uuid:import_id>/", imports.detail, name="import"),
    path("imports/<uuid:import_id>/status/", imports.status, name="import_status"),
    path("imports/<uuid:import_id>/undo/", imports.undo, name="undo"),
    path("imports/<uuid:import_id>/move/", imports.move, name="move"),
    path("mappings/", imports.mappings, name="mappings"),
]
