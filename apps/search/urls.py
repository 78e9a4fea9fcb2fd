from django.urls import path

from apps.search import views

app_name = "search"

urlpatterns = [
    path("model/", views.model, name="model"),
    path("model/status/", views.status_notice, name="status"),
    path("model/download/", views.download, name="download"),
]
