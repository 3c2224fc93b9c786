import io
from typing import IO

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from league.backups import automatic
from league.backups.actions import describe_backup, name_second_folder, restore_league
from league.backups.dump import write_backup
from league.backups.forms import SecondFolderForm
from league.backups.ledger import note_access_if_able
from league.backups.second_folder import read_copies
from league.core.access import POST, Role, allow
from league.core.forms import bind, cleaned
from league.core.refusal import Refusal
from league.core.viewer import Request


@allow(Role.ORGANISER)
def index(request: Request) -> HttpResponse:
    copies = read_copies()
    context = {
        "copies": copies,
        "form": SecondFolderForm(initial={"folder": copies and copies.named}),
        "backups": automatic.list_backups(),
        "folder": automatic.backup_folder(),
        "kept_of_each": automatic.KEPT_OF_EACH_OCCASION,
        "kept_days": automatic.KEPT_DAYS,
    }
    return render(request, "backups/backups.html", context)


@allow(Role.ORGANISER, POST)
def second_folder(request: Request) -> HttpResponse:
    folder = cleaned(bind(request, SecondFolderForm))["folder"]
    name_second_folder(folder)
    if folder:
        messages.success(request, _("The backups will be copied there in a moment."))
    else:
        messages.success(request, _("Backups are no longer copied. Earlier copies stay."))
    return redirect("backups")


@allow(Role.ORGANISER)
@never_cache
def download(request: Request) -> FileResponse:
    note_access_if_able()  # so that it knows all that this backup could bring back
    write_backup(file := io.BytesIO())
    file.seek(0)
    name = f"evenside-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    return FileResponse(file, as_attachment=True, filename=name)


@allow(Role.ORGANISER)
@never_cache
def download_saved(request: Request, name: str) -> FileResponse:
    return FileResponse(read_saved(name), as_attachment=True, filename=name)


@allow(Role.ORGANISER, POST)
def restore(request: Request) -> HttpResponse:
    name = request.POST.get("saved")
    file = read_saved(name) if name else request.FILES.get("file")
    if file is None:
        raise Refusal(_("Choose a backup to restore."))
    contents = describe_backup(file)
    replaced = restore_league(file)
    logout(request)  # the restore has ended every session
    done = _("The league is restored. Sign in again as one of its organisers.")
    kept = _("What it replaced is kept among the backups.") if replaced else ""
    messages.success(request, f"{done} {contents} {kept}")
    login = f"{reverse('admin:login')}?next=/"
    return HttpResponseClientRedirect(login) if request.htmx else redirect(login)


def read_saved(name: str) -> IO[bytes]:
    """Into memory, because a restore's own backup may prune this one."""
    for backup in automatic.list_backups():
        if backup.path.name == name:
            return io.BytesIO(backup.path.read_bytes())
    raise Http404
