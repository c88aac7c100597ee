from django.urls import path

from games import ring_views, views

urlpatterns = [
    path("ring", ring_views.new_ring, name="new-ring"),
    path("t/<str:match_id>", views.room, name="room"),
    path("t/<str:match_id>/rematch", views.rematch, name="rematch"),
    path("t/<str:match_id>/replay", views.replay, name="replay"),
]
