from django.urls import path

from apps.stories.upkeep import views

app_name = "upkeep"
urlpatterns = [path("<uuid:story_id>/versions/<int:number>/review/", views.review, name="review")]
