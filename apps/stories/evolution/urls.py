from django.urls import path

from apps.stories.evolution import views

app_name = "evolution"
urlpatterns = [
    path("", views.candidates, name="candidates"),
    path("evolve/", views.evolve, name="evolve"),
    path("settings/", views.choose, name="settings"),
    path("progress/<uuid:job_id>/", views.progress, name="progress"),
    path("<uuid:candidate_id>/", views.candidate, name="candidate"),
    path("<uuid:candidate_id>/approve/", views.approve, name="approve"),
    path("<uuid:candidate_id>/decline/", views.decline, name="decline"),
]
