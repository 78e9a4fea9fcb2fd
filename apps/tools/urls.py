from django.urls import path

from apps.tools.views import listing, overview

app_name = "tools"

urlpatterns = [
    path("", listing.tools, name="list"),
    path("<uuid:tool_id>/", overview.overview, name="tool"),
]
