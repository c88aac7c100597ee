from django.urls import path
from django.views.generic import RedirectView

from clubs.events import views

urlpatterns = [
    # Clubs and events are listed on one page.
    path("events", RedirectView.as_view(pattern_name="clubs"), name="events"),
    path("events/new", views.new_event, name="new-event"),
    path("events/daily", views.daily, name="daily-arena"),
    path("events/<str:event_id>", views.event_page, name="event"),
    path("events/<str:event_id>/join", views.join, name="join-event"),
    path("events/<str:event_id>/live", views.live, name="event-live"),
    path("events/<str:event_id>/screen", views.screen, name="event-screen"),
]
