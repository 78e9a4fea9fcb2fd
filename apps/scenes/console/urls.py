from django.urls import path

from apps.scenes.console import asking, editor, inputs, releasing, watching

app_name = "scenes"

urlpatterns = [
    path("", asking.scenes, name="list"),
    path("new/", asking.new, name="new"),
    path("of-tool/", asking.of_tool, name="of_tool"),
    path("<uuid:scene_id>/", watching.overview, name="scene"),
    path("<uuid:scene_id>/patrol/", watching.patrol, name="patrol"),
    path("<uuid:scene_id>/renders/", watching.renders, name="renders"),
    path("<uuid:scene_id>/edit/", editor.edit, name="edit"),
    path("<uuid:scene_id>/preview/", editor.preview, name="preview"),
    path("<uuid:scene_id>/inputs/", inputs.inputs, name="inputs"),
    path("<uuid:scene_id>/inputs/<uuid:recorded_id>/dismiss/", inputs.dismiss, name="dismiss"),
    path("<uuid:scene_id>/inputs/<uuid:recorded_id>/repair/", watching.repair, name="repair"),
    path("<uuid:scene_id>/inputs/examples/new/", inputs.example, name="new_example"),
    path("<uuid:scene_id>/inputs/examples/<uuid:example_id>/", inputs.example, name="example"),
    path("<uuid:scene_id>/inputs/examples/<uuid:example_id>/remove/", inputs.remove_example, name="remove_example"),
    path("<uuid:scene_id>/release/", releasing.release, name="release"),
    path("<uuid:scene_id>/versions/", releasing.versions, name="versions"),
    path("<uuid:scene_id>/versions/<int:number>/restore/", releasing.restore, name="restore"),
    path("<uuid:scene_id>/versions/<int:number>/approve/", releasing.approve, name="approve"),
    path("<uuid:scene_id>/roll-back/", releasing.roll_back, name="roll_back"),
    path("<uuid:scene_id>/offline/", releasing.take_offline, name="offline"),
    path("<uuid:scene_id>/settings/", asking.settings, name="settings"),
    path("<uuid:scene_id>/delete/", asking.delete, name="delete"),
]
