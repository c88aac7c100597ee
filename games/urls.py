from django.urls import path

from games import api, views

urlpatterns = [
    path("t/<str:match_id>", views.room, name="room"),
    path("t/<str:match_id>/rematch", views.rematch, name="rematch"),
    path("t/<str:match_id>/replay", views.replay, name="replay"),
    path("api/v1/rooms", api.create_room),
    path("api/v1/codes/<str:code>", api.room_by_code),
    path("api/v1/seek", api.seek),
    path("api/v1/matches/<str:match_id>", api.match_summary),
    path("api/v1/matches/<str:match_id>/record", api.record, name="record"),
    path("api/v1/matches/<str:match_id>/rematch", api.rematch),
    path("api/v1/matches/<str:match_id>/invite", api.invite),
    path("api/v1/matches/<str:match_id>/hands", api.hands),
    path("api/v1/matches/<str:match_id>/hands/<int:number>", api.frames),
]
