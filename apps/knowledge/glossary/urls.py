from django.urls import path

from apps.knowledge.glossary import views

app_name = "glossary"

urlpatterns = [
    path("", views.terms, name="list"),
    path("graph/", views.graph, name="graph"),
    path("new/", views.new, name="new"),
    path("<uuid:term_id>/", views.term, name="term"),
    path("<uuid:term_id>/delete/", views.delete, name="delete"),
    path("<uuid:term_id>/relations/<uuid:relation_id>/delete/", views.unrelate, name="unrelate"),
]
