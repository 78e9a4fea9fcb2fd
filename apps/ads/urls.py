from django.urls import path

from apps.ads.calendar import views as calendar
from apps.ads.goals import views as goals
from apps.ads.pulls import views as pulls
from apps.ads.views import accounts, imports

app_name = "ads"

urlpatterns = [
    path("", accounts.accounts, name="accounts"),
    path("<uuid:account_id>/", accounts.account, name="account"),
    path("<uuid:account_id>/settings/", accounts.settings, name="settings"),
    path("<uuid:account_id>/plans/", goals.plans, name="plans"),
    path("<uuid:account_id>/calendar/", calendar.calendar, name="calendar"),
    path("<uuid:account_id>/calendar/<slug:key>/<int:year>/", calendar.sale, name="sale"),
    path("<uuid:account_id>/calendar/<slug:key>/<int:year>/reset/", calendar.reset, name="reset_sale"),
    path("<uuid:account_id>/pulls/", pulls.pulls, name="pulls"),
    path("<uuid:account_id>/pulls/new/<slug:kind>/", pulls.new, name="new_pull"),
    path("pulls/<uuid:pull_id>/", pulls.detail, name="pull"),
    path("pulls/<uuid:pull_id>/edit/", pulls.edit, name="edit_pull"),
    path("pulls/<uuid:pull_id>/now/", pulls.now, name="pull_now"),
    path("pulls/<uuid:pull_id>/delete/", pulls.delete, name="delete_pull"),
    path("<uuid:account_id>/grant/", accounts.grant, name="grant"),
    path("<uuid:account_id>/revoke/<uuid:member_id>/", accounts.revoke, name="revoke"),
    path("<uuid:account_id>/upload/", imports.upload, name="upload"),
    path("imports/<uuid:import_id>/", imports.detail, name="import"),
    path("imports/<uuid:import_id>/status/", imports.status, name="import_status"),
    path("imports/<uuid:import_id>/undo/", imports.undo, name="undo"),
    path("imports/<uuid:import_id>/move/", imports.move, name="move"),
    path("mappings/", imports.mappings, name="mappings"),
]
