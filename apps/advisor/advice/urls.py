from django.urls import path

from apps.advisor.advice import views

app_name = "help"

urlpatterns = [path("<slug:language>/<slug:name>/", views.read, name="read")]
