from django.urls import path

from apps.tools.providers import views

app_name = "providers"

urlpatterns = [
    path("services/", views.providers, name="list"),
    path("services/new/", views.edit, name="new"),
    path("services/<uuid:provider_id>/", views.provider, name="provider"),
    path("services/<uuid:provider_id>/settings/", views.edit, name="edit"),
    path("services/<uuid:provider_id>/refresh/", views.refresh, name="refresh"),
    path("services/<uuid:provider_id>/import/", views.import_all, name="import"),
    path("services/<uuid:provider_id>/publish/", views.publish, name="publish"),
    path("services/<uuid:provider_id>/delete/", views.delete, name="delete"),
]
