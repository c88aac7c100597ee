from django.urls import path

from training.daily import views

urlpatterns = [
    path("daily", views.day, name="daily"),
    path("daily/archive", views.earlier_days, name="daily-archive"),
    path("daily/play", views.play, name="daily-play"),
    path("daily/practice", views.practise, name="daily-practice"),
]
