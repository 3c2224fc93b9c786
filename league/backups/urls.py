from django.urls import path

from league.backups import views

urlpatterns = [
    path("backups/", views.index, name="backups"),
    path("backups/download/", views.download, name="backup-download"),
    path("backups/second-folder/", views.second_folder, name="backup-folder"),
    path("backups/restore/", views.restore, name="backup-restore"),
    path("backups/saved/<str:name>", views.download_saved, name="backup-saved"),
]
