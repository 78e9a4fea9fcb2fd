from django.urls import path

from apps.advisor.inspection import views
from apps.advisor.inspection.models import State

app_name = "inspection"

urlpatterns = [
    path("", views.findings, name="findings"),
    path("muted/", views.findings, {"state": State.MUTED}, name="muted"),
    path("cleared/", views.findings, {"state": State.CLOSED}, name="cleared"),
    path("<uuid:finding_id>/", views.finding, name="finding"),
    path("<uuid:finding_id>/mute/", views.mute, name="mute"),
    path("<uuid:finding_id>/unmute/", views.unmute, name="unmute"),
    path("accounts/<uuid:account_id>/inspect/", views.inspect, name="inspect"),
    path("rules/", views.rules, name="rules"),
    path("rules/<uuid:rule_id>/pause/", views.pause_rule, {"paused": True}, name="pause_rule"),
    path("rules/<uuid:rule_id>/resume/", views.pause_rule, {"paused": False}, name="resume_rule"),
    path("rules/<uuid:rule_id>/delete/", views.delete_rule, name="delete_rule"),
]
