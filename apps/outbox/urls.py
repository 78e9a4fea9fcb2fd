from django.urls import path

from apps.outbox import views

app_name = "outbox"
urlpatterns = [
    path("", views.channels, name="channels"),
    path("<uuid:channel_id>/test/", views.send_test, name="test"),
    path("<uuid:channel_id>/delete/", views.delete, name="delete"),
]
