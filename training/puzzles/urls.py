from django.urls import path

from training.puzzles import views

urlpatterns = [
    path("puzzles", views.next_puzzle, name="puzzles"),
    path("puzzles/progress", views.progress, name="puzzle-progress"),
    path("puzzles/<str:puzzle_id>", views.one_puzzle, name="puzzle"),
]
