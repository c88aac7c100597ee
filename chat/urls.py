from django.urls import path

from chat import views

urlpatterns = [
    path("friends", views.friends_page, name="friends"),
    path("friends/u/<int:user_id>", views.conversation, name="conversation-by-id"),
    path("friends/<str:name>", views.conversation, name="conversation"),
]
