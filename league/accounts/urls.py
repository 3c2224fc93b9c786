from django.urls import path

from league.accounts import views

urlpatterns = [
    path("welcome/<str:secret>/", views.welcome, name="welcome"),
    path("me/<slug:secret>/", views.open_link, name="personal-link"),
]
