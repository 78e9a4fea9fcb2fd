from django.urls import path

from apps.knowledge.views import reading

app_name = "knowledge"

urlpatterns = [
    path("sources/<uuid:document_id>/", reading.read, name="source"),
    path("scenarios/<uuid:document_id>/", reading.read, name="scenario"),
    path("documents/<uuid:document_id>/", reading.read, name="document"),
    path("read/<uuid:document_id>/", reading.read, name="read"),
]
