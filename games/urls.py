from django.urls import path

from games import views

urlpatterns = [
    path("t/<str:match_id>", views.room, name="room"),
    path("t/<str:match_id>/rematch", views.rematch, name="rematch"),
    path("t/<str:match_id>/replay", views.replay, name="replay"),
]
