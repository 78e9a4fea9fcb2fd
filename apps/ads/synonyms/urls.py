from django.urls import path

from apps.ads.synonyms import views

app_name = "synonyms"

urlpatterns = [
    path("", views.synonyms, name="list"),
    path("reading/", views.reading, name="reading"),
    path("new/", views.edit, name="new"),
    path("<uuid:synonym_id>/", views.edit, name="edit"),
    path("<uuid:synonym_id>/delete/", views.delete, name="delete"),
]
