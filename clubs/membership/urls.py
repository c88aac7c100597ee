from django.urls import path

from clubs.membership import views

urlpatterns = [
    path("clubs", views.clubs, name="clubs"),
    path("clubs/<str:club_id>", views.club_page, name="club"),
    path("clubs/<str:club_id>/join", views.join, name="join-club"),
    path("clubs/<str:club_id>/settings", views.settings, name="club-settings"),
    path("clubs/<str:club_id>/season.csv", views.season_csv, name="season-csv"),
]
