"""From a picture to its match. One address shows whichever step is next."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from league.core import limits, policy
from league.core.access import POST, READ, Role, View, allow_in_event
from league.core.forms import bind, cleaned
from league.core.picture_columns import PLAYED_AS, SCORE
from league.core.places import home_of, url_at
from league.core.refusal import Question, Refusal
from league.core.viewer import Request
from league.core.wording import number_text
from league.matches.actions.play import Disagreement, check_teams_are
from league.matches.actions.writer import current_document
from league.matches.queries.cards import match_cards
from league.matches.queries.scores import fitting_scores
from league.models import Event, Match
from league.models.pictures import Picture
from league.party.forms.results import read_result
from league.pictures import actions
from league.pictures.engine import images
from league.pictures.engine.board import Board
from league.pictures.forms import ColumnForm, RowForm, WhoForm, label_of
from league.pictures.proposal import FROM_PICTURE, Proposal, Result
from league.pictures.queries import choices_so_far, find_picture, proposal_of
from league.pictures.reader import failure_of


def address_of(event: Event | None, picture: Picture, show: str = "") -> str:
    query = {"show": show} if show else None
    return url_at(event, "picture", picture.match_id, picture.pk, query=query)


def way_back(request: Request, event: Event | None, match: Match) -> str:
    """To where the margin is asked, unless the match is too old to be shown there."""
    is_shown = policy.is_open_to_guests(match) and request.viewer.can_act_in(event)
    if event is None and request.viewer.player is None:
        is_shown = False
    return home_of(event) if is_shown else match.get_absolute_url()


def about_picture(methods: Sequence[str] = READ) -> Callable[[View], View]:
    """The view gets the picture, if it is still kept and the viewer may see it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def finding(
            request: Request, event: Event | None, match_id: int, picture_id: UUID, **more: Any
        ) -> Any:
            match = Match.objects.filter(event=event, pk=match_id).first()
            try:
                picture = match and find_picture(match_id, picture_id)
                if picture is None:
                    raise actions.PictureGone
                response = view(request, event, picture, **more)
            except actions.PictureGone as gone:
                if request.path.endswith(".jpg"):
                    raise Http404 from None
                if request.htmx and request.method == "GET":
                    return HttpResponseClientRefresh()
                messages.info(request, str(gone))
                return redirect(way_back(request, event, match) if match else home_of(event))
            add_never_cache_headers(response)
            return response

        return allow_in_event(Role.GUEST, methods)(finding)

    return decorate


def read_proposal(picture: Picture) -> Proposal:
    if picture.board is None:
        raise Refusal(_("The picture has not been read yet."))
    return proposal_of(picture)


@allow_in_event(Role.GUEST, POST)
def send(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("game"), event=event, pk=match_id)
    upload = request.FILES.get("picture")
    if upload is None:
        raise Refusal(_("Choose a picture first."))
    data = upload.read(limits.PICTURE_BYTES + 1)
    sender = request.viewer.phone or request.viewer.address
    return redirect(address_of(event, actions.send_picture(match, data, sender)))


def next_step(picture: Picture, proposal: Proposal, asked: str) -> str:
    if not proposal.lines:
        return "failed"
    if asked in ("names", "columns"):
        return asked
    if proposal.is_running and (asked == "lobby" or (not asked and proposal.is_lobby)):
        return "lobby"
    if not proposal.line_of or (picture.row_players is None and proposal.has_names_to_ask):
        return "names"
    return "columns" if proposal.uses is None else "result"


@about_picture()
def show(request: Request, event: Event | None, picture: Picture) -> HttpResponse:
    failure, is_read = failure_of(picture), picture.board is not None
    if request.htmx and not request.htmx.boosted:  # the waiting page asks whether it is time
        return HttpResponseClientRefresh() if is_read or failure else HttpResponse(status=204)
    context: dict[str, Any] = {
        "event": event,
        "here": address_of(event, picture),
        "failure": failure,
        "proposal": None,
    }
    if is_read:
        proposal = proposal_of(picture)
        step = next_step(picture, proposal, request.GET.get("show", ""))
        context |= {"proposal": proposal, "card": proposal.card}
        context |= STEPS[step](request, proposal)
    else:
        step = "failed" if failure else "waiting"
        context["card"] = match_cards([picture.match])[0]
    return render(request, f"pictures/{step}.html", context)


def who_forms(request: Request, proposal: Proposal) -> list[WhoForm]:
    return [bind(request, WhoForm, proposal, line) for line in proposal.lines]


def gather_names(request: Request, proposal: Proposal) -> dict[str, Any]:
    forms = who_forms(request, proposal)
    unknown = [form for form in forms if form.line.is_new_name or form.line.is_guess]
    return {"unknown": unknown, "known": [form for form in forms if form not in unknown]}


def column_forms(request: Request, proposal: Proposal) -> list[ColumnForm]:
    return [bind(request, ColumnForm, proposal, *each) for each in enumerate(proposal.likely_uses)]


def gather_columns(request: Request, proposal: Proposal) -> dict[str, Any]:
    sample = next(iter(proposal.line_of.values()), proposal.lines[0])
    return {"forms": column_forms(request, proposal), "sample": sample}


def result_to_offer(proposal: Proposal) -> Result | None:
    """None if the match has its result, and the picture says nothing of one."""
    result, sides = proposal.result, proposal.card.sides
    if proposal.is_running:
        return result
    if not result.ranks or result.source != FROM_PICTURE:
        return None
    stored = [side.score for side in sides if side.score is not None]
    is_same = list(result.ranks) == [side.place for side in sides]
    return result._replace(scores=stored) if is_same and not result.scores else result


def gather_result(request: Request, proposal: Proposal) -> dict[str, Any]:
    card, uses = proposal.card, proposal.uses or []
    known = choices_so_far(card.game) if any(use.kind == PLAYED_AS for use in uses) else set()
    rows = [
        (side, [RowForm(proposal, line, known) for line in proposal.lines_of(side)])
        for side in card.sides
    ]
    result = result_to_offer(proposal)
    ranks, scores, _source = result or Result()
    sides: list[dict[str, Any]] = [
        {
            "side": side,
            "place": ranks[side.position] if ranks else None,
            "score": scores[side.position] if scores else None,
            "total": proposal.total_of(side),
        }
        for side in card.sides
    ]
    if len(sides) > 2:
        sides.sort(key=lambda each: each["place"] or len(card.sides) + 1)
        rows.sort(key=lambda each: [form.line.number for form in each[1]])
    fields = [field for _side, forms in rows for form in forms for field in form]
    return {
        "rows": [(side, forms) for side, forms in rows if forms],
        "result": result,
        "sides": sides,
        "is_draw": list(ranks) == [1, 1],
        "score_label": next((label_of(use, card.game) for use in uses if use.kind == SCORE), ""),
        "doubts": sum(bool(field.help_text) for field in fields),
        "known": sorted(known),
    }


STEPS: dict[str, Callable[[Request, Proposal], dict[str, Any]]] = {
    "failed": lambda request, proposal: {},
    "lobby": gather_names,
    "names": gather_names,
    "columns": gather_columns,
    "result": gather_result,
}


@about_picture(POST)
def names(request: Request, event: Event | None, picture: Picture) -> HttpResponse:
    players = [cleaned(form)["player"] for form in who_forms(request, read_proposal(picture))]
    if not any(players):
        raise Refusal(_("Say who at least one of these is, or discard the picture."), "rows")
    actions.say_who_is_who(picture, players)
    return redirect(address_of(event, picture, "lobby" if "lobby" in request.POST else "result"))


@about_picture(POST)
def columns(request: Request, event: Event | None, picture: Picture) -> HttpResponse:
    forms = column_forms(request, read_proposal(picture))
    actions.say_which_columns_count(picture, [form.use() for form in forms])
    return redirect(address_of(event, picture, "result"))


def read_report(request: Request, proposal: Proposal) -> actions.Report | None:
    """`whose` answers a disagreement with a result that was reported first."""
    sent, card = request.POST, proposal.card
    if sent.get("whose") == "theirs" or not ("reports" in sent or proposal.is_running):
        return None
    ranks, typed = read_result(sent, card.game, len(card.sides))
    if shown := sent.getlist("side"):  # many sides are listed in finishing order
        if sorted(shown) != sorted(map(str, range(len(ranks)))):
            raise Refusal(_("The request could not be read."))
        order = [shown.index(str(side)) for side in range(len(ranks))]
        ranks, typed = [ranks[n] for n in order], typed and [typed[n] for n in order]
    scores = fitting_scores(card.game, ranks, typed, sent.get("scores_are", ""))
    return actions.Report(ranks, scores, correct=sent.get("whose") == "mine")


def ask_whose(disagreement: Disagreement, match: Match) -> Question:
    """The page for a disagreement would lose the numbers, which a question sends again."""
    [card] = match_cards(Match.objects.select_related("game").filter(pk=match.pk))
    scores = " : ".join(
        number_text(side.score, "g") for side in card.sides if side.score is not None
    )
    theirs = ", ".join(filter(None, [card.headline, scores]))
    answers = {
        "theirs": _("Keep their result: %(result)s") % {"result": theirs},
        "mine": _("Correct it to mine"),
    }
    message = _("The players' numbers are saved either way.")
    return Question(f"{disagreement} {message}", "whose", answers)


@about_picture(POST)
def save(request: Request, event: Event | None, picture: Picture) -> HttpResponse:
    proposal, stamp = read_proposal(picture), request.POST.get("stamp", "")
    check_teams_are(current_document(picture.match_id), stamp)
    if request.POST.get("rows") != proposal.stamp:
        raise Refusal(_("The names or the columns have changed since. Load this page again."))
    values = {
        player: bind(request, RowForm, proposal, line, ()).values()
        for player, line in proposal.line_of.items()
    }
    report = read_report(request, proposal)
    try:
        actions.save_picture(picture, values, report, request.viewer.actor, stamp)
    except Disagreement as disagreement:
        raise ask_whose(disagreement, picture.match) from None
    messages.success(request, _("The scoreboard is saved, and the picture is deleted."))
    return redirect(way_back(request, event, picture.match))


@about_picture(POST)
def discard(request: Request, event: Event | None, picture: Picture) -> HttpResponse:
    actions.drop_picture(picture, keeping_names="done" in request.POST)
    return redirect(way_back(request, event, picture.match))


@about_picture()
def image(
    request: Request, event: Event | None, picture: Picture, row: int | None = None
) -> HttpResponse:
    """All of it, or one row's strip."""
    rows = Board.from_json(picture.board).rows if picture.board else []
    try:
        data = picture.path.read_bytes()
        return HttpResponse(data if row is None else images.strip(data, rows[row]), "image/jpeg")
    except (FileNotFoundError, IndexError):
        raise Http404 from None
