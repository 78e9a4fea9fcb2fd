from django.urls import path

from apps.releases import views

app_name = "releases"

urlpatterns = [
    path("<uuid:release_id>/canary/", views.evidence, name="evidence"),
    path("<uuid:release_id>/canary/move/", views.move, name="move"),
    path("<uuid:release_id>/canary/stop/", views.stop, name="stop"),
]
