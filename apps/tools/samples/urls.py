from django.urls import path

from apps.tools.samples import views

app_name = "samples"

urlpatterns = [
    path("samples/", views.everything, name="list"),
    path("samples/import/", views.upload, name="import"),
    path("samples/download/", views.download, name="download"),
    path("samples/approve/", views.decide_all, {"approve": True}, name="approve_all"),
    path("samples/reject/", views.decide_all, {"approve": False}, name="reject_all"),
    path("samples/from-trace/<uuid:trace_id>/", views.from_trace, name="from_trace"),
    path("samples/<uuid:sample_id>/", views.edit, name="edit"),
    path("<uuid:tool_id>/samples/", views.of_tool, name="of_tool"),
    path("<uuid:tool_id>/samples/generate/", views.generate, name="generate"),
]
