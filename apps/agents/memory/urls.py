from django.urls import path

from apps.agents.memory import views

app_name = "memory"

urlpatterns = [
    path("", views.memories, name="list"),
    path("<uuid:memory_id>/delete/", views.delete, name="delete"),
]
