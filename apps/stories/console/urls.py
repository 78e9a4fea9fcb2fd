from django.urls import path

from apps.stories.console import editor, pages, versions

app_name = "stories"

urlpatterns = [
    path("", pages.listing, name="list"),
    path("new/", editor.new, name="new"),
    path("import/", pages.import_file, name="import"),
    path("<uuid:story_id>/", pages.overview, name="story"),
    path("<uuid:story_id>/edit/", editor.edit, name="edit"),
    path("<uuid:story_id>/dry-run/", pages.trial, name="trial"),
    path("<uuid:story_id>/runs/", pages.runs, name="runs"),
    path("<uuid:story_id>/owner/", pages.owner, name="owner"),
    path("<uuid:story_id>/export/", pages.export, name="export"),
    path("<uuid:story_id>/versions/", versions.versions, name="versions"),
    path("<uuid:story_id>/versions/<int:number>/publish/", versions.publish, name="publish"),
    path("<uuid:story_id>/roll-back/", versions.roll_back, name="roll_back"),
    path("<uuid:story_id>/offline/", versions.take_offline, name="offline"),
    path("<uuid:story_id>/delete/", versions.delete, name="delete"),
]
