from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("puzzles", RedirectView.as_view(pattern_name="home"), name="puzzles")]
