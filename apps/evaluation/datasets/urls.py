from django.urls import path

from apps.evaluation.datasets import views

app_name = "datasets"

urlpatterns = [
    path("", views.datasets, name="list"),
    path("cases/", views.from_cases, name="cases"),
    path("remove/", views.remove, name="remove"),
    path("<uuid:dataset_id>/", views.detail, name="detail"),
    path("<uuid:dataset_id>/settings/", views.settings, name="settings"),
    path("<uuid:dataset_id>/delete/", views.delete, name="delete"),
    path("<uuid:dataset_id>/items/new/", views.item, name="new_item"),
    path("<uuid:dataset_id>/items/<uuid:key>/", views.item, name="item"),
    path("<uuid:dataset_id>/versions/", views.history, name="history"),
    path("<uuid:dataset_id>/versions/<int:number>/", views.version, name="version"),
    path("<uuid:dataset_id>/versions/<int:number>/restore/", views.restore, name="restore"),
    path("<uuid:dataset_id>/versions/<int:number>/export/", views.export, name="export"),
]
