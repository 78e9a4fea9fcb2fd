from django.urls import path

from apps.agents.console import views

app_name = "assistant"
urlpatterns = [path("", views.edit, name="edit")]
