"""The imports that an organiser has asked for on a page, as the worker does them."""

from dataclasses import replace
from uuid import UUID

from django.http import QueryDict
from django.utils.translation import ngettext

from league.core.forms import cleaned
from league.core.viewer import Actor
from league.core.wording import list_names
from league.files.actions import import_matches, undo_import
from league.files.forms import PreviewForm
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.reading import MatchFile, open_match_file
from league.files.queries.imports import ImportChoices, ImportPlan
from league.files.queries.remembered import choices_made, header_of, open_as_last_time
from league.files.uploads import drop_upload, read_upload
from league.models import League
from league.models.tasks import Task


def open_upload(upload_id: UUID, form: PreviewForm) -> tuple[MatchFile, ReadOptions]:
    """Also returns the form's own options, to which the last such file's may have been added."""
    name, data = read_upload(upload_id)
    options = form.read_options(League.load().zone)
    if rosters := form.cleaned_data["rosters"]:
        options = replace(options, rosters=read_upload(rosters)[1])
    if form.cleaned_data["forget_choices"]:
        return open_match_file(data, name, options), options
    return open_as_last_time(data, name, options, form.cleaned_data["game"]), options


def choices_for(file: MatchFile, reading: Reading, form: PreviewForm) -> ImportChoices:
    names = {name for record in reading.records for name in record.players}
    choices = form.import_choices(names)
    return replace(choices, header=header_of(file), remembered=choices_made(file))


def import_upload(task: Task, sent: str, actor: str) -> None:
    """`sent` is the preview's form."""

    def finish(plan: ImportPlan) -> None:
        count = len(plan.new)
        message = ngettext(
            "Added %(count)s match to %(games)s.", "Added %(count)s matches to %(games)s.", count
        )
        said = [message % {"count": count, "games": list_names(plan.games)}]
        if count := len(plan.corrections):
            message = ngettext("Corrected %(count)s match.", "Corrected %(count)s matches.", count)
            said.append(message % {"count": count})
        if count := len(plan.left_out):
            message = ngettext("%(count)s row is left out.", "%(count)s rows are left out.", count)
            said.append(message % {"count": count})
        task.finish(" ".join(said))

    upload_id, form = UUID(task.key), PreviewForm(QueryDict(sent))
    cleaned(form)
    file, _options = open_upload(upload_id, form)
    reading = file.read()
    choices = choices_for(file, reading, form)
    import_matches(reading, choices, task.title, Actor(actor), task.report, finish)
    drop_upload(upload_id)


def take_import_back(task: Task, actor: str = "") -> None:
    def finish(count: int) -> None:
        message = ngettext("Removed %(count)s match.", "Removed %(count)s matches.", count)
        task.finish(message % {"count": count})

    undo_import(int(task.key), finish, Actor(actor))
