from django.urls import path

from apps.agents.console import views

app_name = "assistant"
urlpatterns = [
    path("", views.edit, name="edit"),
    path("try/", views.trial, name="try"),
    path("versions/", views.versions, name="versions"),
    path("versions/roll-back/", views.roll_back, name="roll_back"),
    path("versions/<int:number>/publish/", views.publish, name="publish"),
]
