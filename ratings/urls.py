from django.urls import path

from ratings import score_views, views

urlpatterns = [
    path("leaderboard", views.leaderboard, name="leaderboard"),
    path("scores", score_views.score_board, name="scores"),
]
