from django.urls import path

from moderation import api, views

urlpatterns = [
    path("account/standing", views.account_status, name="standing"),
    path("api/v1/reports", api.create_report),
]
