from django.urls import path

from apps.tools.views import access, calls, editor, files, listing, overview, versions

app_name = "tools"

urlpatterns = [
    path("", listing.tools, name="list"),
    path("new/", editor.new, name="new"),
    path("named/", overview.by_name, name="named"),
    path("export/", files.export, name="export"),
    path("import/", files.import_file, name="import"),
    path("confirmations/<uuid:confirmation_id>/", overview.answer, name="answer"),
    path("<uuid:tool_id>/", overview.overview, name="tool"),
    path("<uuid:tool_id>/trial/", overview.trial, name="trial"),
    path("<uuid:tool_id>/edit/", editor.edit, name="edit"),
    path("<uuid:tool_id>/versions/", versions.versions, name="versions"),
    path("<uuid:tool_id>/versions/<int:number>/publish/", versions.publish, name="publish"),
    path("<uuid:tool_id>/roll-back/", versions.roll_back, name="roll_back"),
    path("<uuid:tool_id>/offline/", versions.take_offline, name="offline"),
    path("<uuid:tool_id>/delete/", versions.delete, name="delete"),
    path("<uuid:tool_id>/access/", access.access, name="access"),
    path("<uuid:tool_id>/calls/", calls.calls, name="calls"),
]
