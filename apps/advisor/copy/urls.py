from django.urls import path

from apps.advisor.copy.terms import views

app_name = "copy"

urlpatterns = [
    path("", views.terms, name="list"),
    path("try/", views.trial, name="trial"),
    path("new/", views.edit, name="new"),
    path("<uuid:term_id>/", views.edit, name="edit"),
    path("<uuid:term_id>/delete/", views.delete, name="delete"),
]
