from django.urls import path

from apps.tools.recall import views

app_name = "recall"

urlpatterns = [
    path("recall/", views.try_recall, name="try"),
    path("recall/reports/", views.reports, name="reports"),
    path("recall/reports/making/<uuid:job_id>/", views.progress, name="progress"),
    path("recall/reports/<uuid:report_id>/", views.report, name="report"),
]
