from django.urls import path

from training.ladder import views

urlpatterns = [
    path("ladder", views.ladder, name="ladder"),
    path("ladder/play", views.play, name="play-ladder"),
]
