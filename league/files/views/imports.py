"""Choose a file, see how it is read, correct that, and only then store it."""

import math
from itertools import islice
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from league.core.access import FORM, Role, allow
from league.core.forms import bind, cleaned
from league.core.refusal import Refusal
from league.core.tasks import add_task, tasks_for
from league.core.viewer import Request
from league.files.forms import PreviewForm, UploadForm
from league.files.parsing.options import Reading
from league.files.parsing.problems import BadRows, Question, list_rows
from league.files.parsing.reading import MatchFile
from league.files.parsing.roles import IGNORED, list_roles
from league.files.parsing.table import Row, check_size
from league.files.queries.imports import ImportChoices, ImportPlan, plan_import
from league.files.queries.sentences import describe_corrections, describe_row
from league.files.queries.undo import describe_undo, live_batch, live_batches
from league.files.tasks import choices_for, import_upload, open_upload, take_import_back
from league.files.uploads import keep_upload, read_upload
from league.models import Game

SHOWN_IMPORTS = 30
SHOWN_TASKS = 3
SHOWN_MATCHES = 5
SHOWN_ROWS = 12
SHOWN_CELLS = 3
SHOWN_NAMES = 200
# A preview shows those that the reading got as far as.
FINDINGS = ("file", "columns", "look_alikes", "plan", "question", "problems", "refusal")


@allow(Role.ORGANISER, FORM)
def start(request: Request) -> HttpResponse:
    if request.method != "POST":
        batches = live_batches().select_related("game")
        context = {
            "form": UploadForm(),
            "tasks": tasks_for(import_upload, take_import_back).reverse()[:SHOWN_TASKS],
            "games": Game.objects.all(),
            "batches": batches.annotate(left=Count("matches")).order_by("-id")[:SHOWN_IMPORTS],
        }
        return render(request, "files/import.html", context)
    values = cleaned(bind(request, UploadForm))
    if upload := values["file"]:
        name, data = upload.name or "", upload.read()
    elif values["pasted"].strip():
        name, data = _("Pasted rows"), values["pasted"].encode("utf-8-sig")
    else:
        raise Refusal(_("Choose a file, or paste some rows."))
    check_size(data, name)
    query = {"game": values["game"]}
    if rosters := values["rosters"]:
        query["rosters"] = keep_upload(rosters.name, rosters.read())
    return redirect(
        f"{reverse('import-preview', args=[keep_upload(name, data)])}?{urlencode(query)}"
    )


@allow(Role.ORGANISER, FORM)
def preview(request: Request, upload_id: UUID) -> HttpResponse:
    """Each change of a choice posts the form again; only the import button stores anything."""
    name, _data = read_upload(upload_id)
    form = bind(request, PreviewForm) if request.method == "POST" else PreviewForm(request.GET)
    cleaned(form)
    if "store" in request.POST:
        sent, actor = request.POST.urlencode(), request.viewer.actor.name
        add_task(import_upload, upload_id, name, sent=sent, actor=actor)
        return HttpResponseClientRedirect(reverse("import")) if request.htmx else redirect("import")
    context: dict[str, Any] = {"name": name, "form": form, "games": Game.objects.all(), "asked": []}
    context |= dict.fromkeys(FINDINGS)
    try:
        file, options = open_upload(upload_id, form)
        context["remembered"] = file.options != options
        context |= describe_columns(file)
        reading = file.read()
        choices = choices_for(file, reading, form)
        # Set before planning, so that a mapping which is refused can still be taken back.
        context["look_alikes"] = [(a, [b], b) for a, b in choices.same_people.items()]
        context |= describe_plan(plan_import(reading, choices), file, reading, choices)
    except Question as question:
        # A value in capitals stands for one to fill in, which takes a field and not a button.
        answers = [each for each in question.answers if not (each.value or "").isupper()]
        context |= {"question": question, "answers": answers}
        context["asked"] = [answer.option for answer in question.answers]
        if isinstance(question, BadRows) and not answers:
            problems = str(question).splitlines()
            context |= {"problems": problems, "problem_count": len(question.problems)}
            context["question"] = None
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "files/preview.html", context)


@allow(Role.ORGANISER, FORM)
def undo(request: Request, batch_id: int) -> HttpResponse:
    batch = live_batch(batch_id)
    if request.method != "POST":
        return render(request, "files/undo.html", {"batch": batch, "going": describe_undo(batch)})
    add_task(take_import_back, batch.pk, batch.file_name, actor=request.viewer.actor.name)
    return redirect("import")


def describe_columns(file: MatchFile) -> dict[str, Any]:
    if file.sheet is None:
        return {}
    columns = [
        {
            "number": index + 1,
            "heading": heading,
            "cells": [row.cell(index) for row in file.sheet.rows[:SHOWN_CELLS]],
            "role": role,
            "used": role != IGNORED,
        }
        for index, (heading, role) in enumerate(zip(file.sheet.headings, file.roles, strict=True))
        if heading or any(row.cell(index) for row in file.sheet.rows)
    ]
    # One side more than is in use, so that any number of them can be reached.
    side_count = max([2, *(role.side + 1 for role in file.roles)])
    return {"file": file, "columns": columns, "roles": list_roles(side_count)}


def describe_plan(
    plan: ImportPlan, file: MatchFile, reading: Reading, choices: ImportChoices
) -> dict[str, Any]:
    similar = {name: [other] for name, other in choices.same_people.items()}
    similar |= plan.find_similar_names()
    return {
        "plan": plan,
        "reading": reading,
        "matches": [
            (describe_row(import_row, plan.people), rows_of(import_row.row, file, reading))
            for import_row in plan.new[:SHOWN_MATCHES]
        ],
        "corrections": describe_corrections(plan.corrections, plan.people),
        "likely_duplicates": plan.likely_duplicates and list_rows(plan.likely_duplicates),
        "known_rows": plan.known_rows and list_rows(plan.known_rows),
        "new_players": plan.new_players[:SHOWN_NAMES],
        "look_alikes": [
            (name, others, choices.same_people.get(name))
            for name, others in sorted(similar.items())[:SHOWN_NAMES]
        ],
        "has_undated": any(record.played_at is None for record in reading.records),
    }


def rows_of(first: int, file: MatchFile, reading: Reading) -> list[Row]:
    """From a match's first row up to the next match's."""
    end = min((row for row in reading.rows if row > first), default=math.inf)
    rows = (row for row in (file.sheet.rows if file.sheet else ()) if first <= row.number < end)
    return list(islice(rows, SHOWN_ROWS))
