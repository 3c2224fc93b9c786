from django.urls import path

from league.faces import views

urlpatterns = [
    path("players/<slug:slug>/edit/", views.edit_page, name="edit-player"),
    path("players/<slug:slug>/name/", views.rename, name="rename-player"),
    path("players/<slug:slug>/picture/", views.send, name="portrait-send"),
    path("players/<slug:slug>/picture/remove/", views.remove, name="portrait-remove"),
    path("faces/<int:player_id>/<slug:digest>.webp", views.picture, name="portrait"),
]
