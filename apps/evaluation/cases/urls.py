from django.urls import path

from apps.evaluation.cases import views

app_name = "cases"

urlpatterns = [
    path("", views.cases, name="list"),
    path("groups/", views.groups, name="groups"),
    path("export/", views.export, name="export"),
    path("settings/", views.settings, name="settings"),
    path("from-trace/<uuid:trace_id>/", views.add, name="add"),
    path("pictures/<uuid:picture_id>/", views.picture, name="picture"),
    path("<uuid:case_id>/", views.detail, name="detail"),
    path("<uuid:case_id>/trace/", views.trace, name="trace"),
    path("<uuid:case_id>/screenshot/", views.screenshot_panel, name="screenshot_panel"),
    path("<uuid:case_id>/screenshot.png", views.screenshot, name="screenshot"),
]
