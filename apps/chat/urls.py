from django.urls import path

from apps.chat import views

app_name = "chat"
urlpatterns = [
    path("", views.workspace, name="home"),
    path("list/", views.conversation_list, name="list"),
    path("account/", views.choose_account, name="account"),
    path("ask/", views.ask, name="ask"),
    path("again/<uuid:notice_id>/", views.ask_again, name="ask_again"),
    path("upload/", views.upload, name="upload"),
    path("pictures/", views.add_picture, name="add_picture"),
    path("pictures/<uuid:picture_id>/", views.picture, name="picture"),
    path("<uuid:conversation_id>/", views.workspace, name="conversation"),
    path("<uuid:conversation_id>/earlier/", views.earlier, name="earlier"),
    path("<uuid:conversation_id>/rename/", views.rename, name="rename"),
    path("<uuid:conversation_id>/delete/", views.delete, name="delete"),
    path("uploads/<uuid:upload_id>/finished/", views.import_finished, name="import_finished"),
    path("uploads/<uuid:upload_id>/move/", views.move, name="move"),
    path("turns/<uuid:turn_id>/rate/", views.rate, name="rate"),
    path("turns/<uuid:turn_id>/<int:index>/", views.block, name="block"),
]
