from django.urls import path

from apps.tickets.console import board, listing, pages, settings

app_name = "tickets"
urlpatterns = [
    path("", board.board, name="board"),
    path("list/", listing.tickets, name="list"),
    path("review/", listing.review, name="review"),
    path("settings/", settings.settings, name="settings"),
    path("new/", pages.new, name="new"),
    path("<uuid:ticket_id>/", pages.detail, name="detail"),
    path("<uuid:ticket_id>/standing/", pages.standing, name="standing"),
    path("<uuid:ticket_id>/move/", board.move, name="move"),
]
