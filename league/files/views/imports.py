"""Choose a file, see how it is read, correct that, and only then store it."""

import math
from itertools import chain, groupby, islice
from typing import Any
from uuid import UUID

from django.db.models import Count
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_htmx.http import HttpResponseClientRedirect

from league.core.access import FORM, Role, allow
from league.core.forms import bind, cleaned
from league.core.refusal import Refusal
from league.core.tasks import add_task, tasks_for
from league.core.viewer import Request
from league.files.answers import Reply, needs_typing, replies_in, update_choices
from league.files.forms import PreviewForm, UploadForm
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.problems import Answer, BadRows, Question, list_rows
from league.files.parsing.reading import MatchFile
from league.files.parsing.roles import IGNORED, list_roles
from league.files.parsing.table import Row, check_size
from league.files.queries.imports import ImportChoices, ImportPlan, first_left_out, plan_import
from league.files.queries.sentences import describe_corrections
from league.files.queries.summary import sum_up_file
from league.files.queries.undo import describe_undo, live_batch, live_batches
from league.files.tasks import choices_for, import_upload, open_upload, take_import_back
from league.files.uploads import keep_choices, keep_upload, read_choices, read_upload
from league.models import Game
from league.models.imports import list_left_out

SHOWN_IMPORTS = 30
SHOWN_TASKS = 3
SHOWN_GAMES = 12
SHOWN_ROWS = 12
SHOWN_CELLS = 3
SHOWN_NAMES = 200
# A preview shows those that the reading got as far as.
FINDINGS = ("file", "remembered", "columns", "look_alikes", "plan", "question", "refusal")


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
    upload_id, choices = keep_upload(name, data), QueryDict(mutable=True)
    choices["game"] = values["game"]
    if rosters := values["rosters"]:
        choices["rosters"] = str(keep_upload(rosters.name, rosters.read()))
    keep_choices(upload_id, choices)
    return redirect("import-preview", upload_id)


@allow(Role.ORGANISER, FORM)
def preview(request: Request, upload_id: UUID) -> HttpResponse:
    """Each choice is kept with the upload; only the import button stores anything in the league."""
    name, _data = read_upload(upload_id)
    kept = read_choices(upload_id)
    if request.method != "POST":
        context = {"name": name, "replies": replies_in(kept), "games": Game.objects.all()}
        return render(request, "files/preview.html", context | describe_file(upload_id, kept))
    choices = update_choices(kept, request.POST)
    cleaned(bind(request, lambda **_posted: PreviewForm(choices)))
    keep_choices(upload_id, choices)
    if "store" not in request.POST:
        return redirect(request.path)
    del choices["answers"]  # their wording can name people, and the task outlasts the upload
    sent, actor = choices.urlencode(), request.viewer.actor.name
    add_task(import_upload, upload_id, name, sent=sent, actor=actor)
    return HttpResponseClientRedirect(reverse("import")) if request.htmx else redirect("import")


@allow(Role.ORGANISER, FORM)
def undo(request: Request, batch_id: int) -> HttpResponse:
    batch = live_batch(batch_id)
    if request.method != "POST":
        return render(request, "files/undo.html", {"batch": batch, "going": describe_undo(batch)})
    add_task(take_import_back, batch.pk, batch.file_name, actor=request.viewer.actor.name)
    return redirect("import")


def describe_file(upload_id: UUID, kept: QueryDict) -> dict[str, Any]:
    form = PreviewForm(kept)
    context: dict[str, Any] = dict.fromkeys(FINDINGS) | {"form": form, "typed": []}
    try:
        cleaned(form)
        file, options = open_upload(upload_id, form)
        context["remembered"] = file.options != options
        context |= describe_columns(file, options)
        reading = file.read()
        choices = choices_for(file, reading, form)
        # Set before planning, so that a mapping which is refused can still be taken back.
        context["look_alikes"] = [(a, [b], b) for a, b in choices.same_people.items()]
        context |= describe_plan(plan_import(reading, choices), file, reading, choices)
    except Question as question:
        context |= describe_question(question)
    except Refusal as refusal:
        context["refusal"] = refusal
    return context


def describe_question(question: Question) -> dict[str, Any]:
    title, *details = [*str(question).splitlines(), *question.details]
    bad_rows = None
    if isinstance(question, BadRows):
        count = len(question.problems)
        message = ngettext(
            "%(count)s row cannot be imported", "%(count)s rows cannot be imported", count
        )
        title, details = message % {"count": count}, question.details
        bad_rows = list_left_out(first_left_out(question.problems), count)
    typed = [answer.option for answer in question.answers if needs_typing(answer)]
    answers = [answer for answer in question.answers if not needs_typing(answer)]
    if "game" in typed:
        answers += [Answer(g.name, "game", g.name) for g in Game.objects.all()[:SHOWN_GAMES]]
    return {
        "question": {"title": title, "details": details, "bad_rows": bad_rows},
        "answers": [Reply.of(title, answer) for answer in answers],
        "typed": typed,
    }


def describe_columns(file: MatchFile, own: ReadOptions) -> dict[str, Any]:
    if not file.sheet.headings:
        return {}
    columns = [
        {
            "number": index + 1,
            "heading": heading,
            "cells": [row.cell(index) for row in file.sheet.rows[:SHOWN_CELLS]],
            "role": role,
            "chosen": role.code if str(index + 1) in own.roles else "",
            "used": role != IGNORED,
        }
        for index, (heading, role) in enumerate(zip(file.sheet.headings, file.roles, strict=True))
        if heading or any(row.cell(index) for row in file.sheet.rows)
    ]
    # One side more than is in use, so that any number of them can be reached.
    side_count = max([2, *(role.side + 1 for role in file.roles)])
    groups = groupby(list_roles(side_count), lambda role: role.group)
    roles = [(group, [(r.code, r.label) for r in members]) for group, members in groups]
    return {"file": file, "columns": columns, "roles": roles}


def describe_plan(
    plan: ImportPlan, file: MatchFile, reading: Reading, choices: ImportChoices
) -> dict[str, Any]:
    similar = {name: [other] for name, other in choices.same_people.items()}
    similar |= plan.find_similar_names()
    summary = sum_up_file(plan, reading)
    return {
        "plan": plan,
        "reading": reading,
        "summary": summary,
        "examples": [(each, rows_of(each.row, file, reading)) for each in summary.examples],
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
    starts = chain(reading.rows, (problem.row for problem in reading.left_out))
    end = min((row for row in starts if row > first), default=math.inf)
    rows = (row for row in file.sheet.rows if first <= row.number < end)
    return list(islice(rows, SHOWN_ROWS))
