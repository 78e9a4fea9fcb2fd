from django.urls import path

from apps.traces import views

app_name = "traces"

urlpatterns = [
    path("", views.traces, name="list"),
    path("<uuid:trace_id>/", views.detail, name="detail"),
]
