from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("clubs", RedirectView.as_view(pattern_name="home"), name="clubs")]
