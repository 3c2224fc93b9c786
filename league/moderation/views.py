from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.access import FORM, POST, Role, allow
from league.core.admin.lookups import as_id
from league.core.forms import bind, cleaned
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.discipline.actions import ban_player, check_may_lift, forgive_miss, lift_ban
from league.discipline.queries import bans_in_force, describe_ban
from league.joining.queries import waiting_requests
from league.matches.actions.confirming import decide_match, void_match
from league.matches.actions.disputing import Claim
from league.matches.actions.writer import current_document
from league.matches.queries.changes import Names
from league.matches.queries.reports import claimed, report_cards
from league.matches.queries.votes import votes_in
from league.models import Change, Match, Player
from league.models.discipline import Ban, Miss
from league.models.running import Dispute
from league.moderation.forms import BanForm, SubstituteForm
from league.moderation.queries import LISTED, latest_misses, match_lines
from league.party.forms.results import read_claim
from league.substitutes.actions import substitute_player


@allow(Role.MODERATOR)
def overview(request: Request) -> HttpResponse:
    matches = Match.objects.filter(event=None)
    bans = bans_in_force().select_related("moderator").prefetch_related("player__moderator_posts")
    context = {
        "asking": waiting_requests().count(),
        "disputed": match_lines(Match.objects.filter(status=Match.Status.DISPUTED)),
        "running": match_lines(matches.filter(status=Match.Status.PLAYING)),
        "bans": [(each, policy.allows(check_may_lift, each)) for each in bans],
        "misses": [
            (miss, count, policy.allows(policy.check_moderator_over, miss.player))
            for miss, count in latest_misses()
        ],
        "now": timezone.now(),
    }
    return render(request, "moderation/overview.html", context)


@allow(Role.MODERATOR, FORM)
def ban(request: Request) -> HttpResponse:
    form = bind(request, BanForm, initial={"player": request.GET.get("player", "")})
    if request.method != "POST":
        return render(request, "moderation/ban.html", {"form": form})
    sent = cleaned(form)
    until = timezone.now() + timedelta(hours=sent["hours"])
    messages.success(request, describe_ban(ban_player(sent["player"], until, sent["reason"])))
    return redirect("moderate")


@allow(Role.MODERATOR, POST)
def lift(request: Request, ban_id: int) -> HttpResponse:
    if found := Ban.objects.filter(pk=ban_id).first():  # a second tap finds it gone
        lift_ban(found)
    return redirect("moderate")


@allow(Role.MODERATOR, POST)
def forgive(request: Request, miss_id: int) -> HttpResponse:
    if found := Miss.objects.filter(pk=miss_id).first():
        forgive_miss(found)
    return redirect("moderate")


@allow(Role.MODERATOR, FORM)
def decide(request: Request, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("game"), pk=match_id)
    document = current_document(match_id)
    policy.check_referee(match_id, document)
    if request.method == "POST":
        store_decision(request, match)
        return redirect("moderate")
    votes, form = votes_in(match_id, document), SubstituteForm()
    playing = Player.objects.filter(pk__in=votes.players)
    form.fields["out"].widget.choices = [(player.slug, player) for player in playing]
    context = {
        "report": report_cards(Match.objects.filter(pk=match_id), None)[0],
        "changes": Change.objects.filter(match_id=match_id).select_related("player")[:LISTED],
        "votes": match.votes.select_related("voter", "replace"),
        "substitutions": votes.substitutions,
        "form": form if match.status == Match.Status.PLAYING and not votes.is_secret else None,
    }
    return render(request, "moderation/decide.html", context)


def store_decision(request: Request, match: Match) -> None:
    actor, version = request.viewer.actor, as_id(request.POST.get("version", ""))
    decision, stored = request.POST.get("decision"), current_document(match.pk)
    if decision == "void":
        void_match(match.pk, actor, version)
        messages.success(request, _("%(match)s counts for nothing now.") % {"match": match})
        return
    chosen = {
        "reported": stored,
        "claimed": claimed(stored, Dispute.objects.filter(match=match).first()),
    }.get(decision or "")
    if chosen and chosen.ranks:
        claim: Claim | None = Claim(chosen.ranks, chosen.scores, chosen.rated)
    else:
        claim = read_claim(request.POST, match.game, stored)
    if claim is None:
        raise Refusal(_("Say who won, or give the scores."), "ranks")
    decide_match(match.pk, claim, actor, version)
    decided = current_document(match.pk)
    result = Names.load([decided]).result(decided)
    messages.success(request, _("Decided: %(result)s.") % {"result": result})


@allow(Role.MODERATOR, POST)
def substitute(request: Request, match_id: int) -> HttpResponse:
    sent = cleaned(bind(request, SubstituteForm))
    substitute_player(match_id, sent["out"], sent["joining"], request.viewer.actor, sent["no_show"])
    return redirect("decide", match_id)
