from django.urls import path

from apps.advisor.briefings import views

app_name = "briefings"
urlpatterns = [
    path("", views.briefings, name="list"),
    path("<uuid:briefing_id>/", views.briefing, name="briefing"),
    path("<uuid:briefing_id>/<int:index>/", views.block, name="block"),
    path("subscribe/<uuid:turn_id>/", views.subscribe, name="subscribe"),
    path("subscriptions/", views.subscriptions, name="subscriptions"),
    path("subscriptions/<uuid:subscription_id>/", views.subscription, name="subscription"),
    path("subscriptions/<uuid:subscription_id>/pause/", views.pause, {"paused": True}, name="pause"),
    path("subscriptions/<uuid:subscription_id>/resume/", views.pause, {"paused": False}, name="resume"),
    path("subscriptions/<uuid:subscription_id>/delete/", views.delete, name="delete"),
]
