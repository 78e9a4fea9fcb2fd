from django.urls import path

from apps.agents.defined import views

app_name = "agents"

urlpatterns = [
    path("", views.agents, name="list"),
    path("new/", views.new, name="new"),
    path("try/", views.trial, name="try"),
    path("<uuid:agent_id>/", views.edit, name="edit"),
]
