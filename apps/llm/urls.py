from django.urls import path

from apps.llm import views

app_name = "llm"

urlpatterns = [
    path("", views.endpoints, name="list"),
    path("add/", views.add, name="add"),
    path("usage/", views.usage_by_day, name="usage"),
    path("<uuid:endpoint_id>/", views.edit, name="edit"),
    path("<uuid:endpoint_id>/test/", views.test, name="test"),
    path("<uuid:endpoint_id>/default/", views.make_default, name="default"),
    path("<uuid:endpoint_id>/delete/", views.delete, name="delete"),
]
