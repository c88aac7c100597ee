from django.urls import path

from moderation import views

urlpatterns = [path("account/standing", views.account_status, name="standing")]
