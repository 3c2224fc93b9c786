from django.urls import path

from league.trophies import views

urlpatterns = [path("hall-of-fame/", views.hall_of_fame, name="hall-of-fame")]
