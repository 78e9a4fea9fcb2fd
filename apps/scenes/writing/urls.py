from django.urls import path

from apps.scenes.writing import views

app_name = "writing"

urlpatterns = [
    path("library/", views.lessons, name="library"),
    path("library/<uuid:lesson_id>/", views.lesson, name="lesson"),
    path("library/<uuid:lesson_id>/delete/", views.delete_lesson, name="delete_lesson"),
    path("rounds/<uuid:round_id>/keep/", views.keep, name="keep"),
    path("<uuid:scene_id>/generate/", views.generate, name="generate"),
    path("<uuid:scene_id>/rounds/", views.rounds, name="rounds"),
]
