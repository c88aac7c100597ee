from django.urls import path

from chat import api, views

urlpatterns = [
    path("friends", views.friends_page, name="friends"),
    path("friends/u/<int:user_id>", views.conversation, name="conversation-by-id"),
    path("friends/<str:name>", views.conversation, name="conversation"),
    path("api/v1/chat/<str:room>", api.history),
    path("api/v1/chat/<str:room>/messages", api.send),
    path("api/v1/chat/<str:room>/membership", api.membership),
    path("api/v1/messages/<int:message_id>/edit", api.edit),
    path("api/v1/messages/<int:message_id>/delete", api.delete),
    path("api/v1/messages/<int:message_id>/react", api.react),
]
