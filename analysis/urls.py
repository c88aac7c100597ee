from django.urls import path

from analysis import views

urlpatterns = [
    path("lab", views.lab, name="lab"),
    path("lab/comparisons", views.compare, name="compare"),
    path("lab/comparisons/<int:number>", views.comparison, name="comparison"),
]
