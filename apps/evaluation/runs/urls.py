from django.urls import path

from apps.evaluation.runs import actions, views

app_name = "runs"
urlpatterns = [
    path("", views.tasks, name="tasks"),
    path("tasks/add/", views.edit, name="add"),
    path("tasks/<uuid:task_id>/", views.task, name="task"),
    path("tasks/<uuid:task_id>/edit/", views.edit, name="edit"),
    path("tasks/<uuid:task_id>/start/", views.start, name="start"),
    path("tasks/<uuid:task_id>/delete/", views.delete, name="delete"),
    path("runs/<uuid:run_id>/", views.run, name="run"),
    path("runs/<uuid:run_id>/progress/", views.progress, name="progress"),
    path("runs/<uuid:run_id>/cancel/", views.steer, {"action": actions.cancel}, name="cancel"),
    path("runs/<uuid:run_id>/resume/", views.steer, {"action": actions.resume}, name="resume"),
    path("runs/<uuid:run_id>/finish/", views.steer, {"action": actions.stop_waiting}, name="finish"),
    path("runs/<uuid:run_id>/sample/", views.sample, name="sample"),
    path("runs/<uuid:run_id>/download/", views.download, name="download"),
    path("results/<uuid:result_id>/", views.result, name="result"),
]
