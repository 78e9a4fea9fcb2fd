from django.urls import path

from apps.traces import views
from apps.traces.retention.views import retention

app_name = "traces"

urlpatterns = [
    path("", views.traces, name="list"),
    path("retention/", retention, name="retention"),
    path("<uuid:trace_id>/", views.detail, name="detail"),
]
