from django.urls import path

from apps.project.api import api

urlpatterns = [
    path("api/v1/", api.urls),
]
