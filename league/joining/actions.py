import re
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from league.accounts.actions import issue_personal_links
from league.core import limits, policy
from league.core.actions import action
from league.core.names import clean_name, name_key
from league.core.rate_limits import spend_allowance
from league.core.refusal import NotAllowed, Question, Refusal, check_at_most
from league.joining.queries import (
    describe_requests,
    games_for_names,
    link_of,
    member_links,
    owners_in_games,
    requests_from,
    revoked_players,
    waiting_requests,
)
from league.models import League, Player
from league.models.accounts import PersonalLink, Revocation, digest
from league.models.joining import JoinRequest
from league.models.players import find_player
from league.roster.actions import add_player, keep_in_game_name, set_discord_id
from league.roster.queries import check_not_retired

STRANGERS_CONFIRM_HOURS = 12


@action()
def choose_admission(admission: str) -> League:
    """A league that opens to strangers confirms its results, or a loser could turn one round."""
    league = League.load()
    was_closed, league.admission = not league.takes_requests, admission
    if was_closed and league.takes_requests:
        league.confirm_hours = league.confirm_hours or STRANGERS_CONFIRM_HOURS
    league.save()
    return league


@action()
def replace_league_link() -> League:
    """Those who came in by the old one stay."""
    league = League.load()
    league.secret = ""
    league.save()
    return league


@action(guests=True)
def ask_to_join(
    browser: str, name: str, in_game_name: str = "", secret: str = "", earlier: Player | None = None
) -> JoinRequest:
    """Anyone may. `browser` is the secret that collects the answer, and `secret` the league's."""
    league = League.load()
    if not league.lets_ask(secret):
        raise NotAllowed(_("To join this league you need a link from an organiser."))
    latest = requests_from(browser).last()
    if latest and link_of(latest):  # a double tap
        return latest
    if latest and latest.link_digest:  # their link was taken away before they had fetched it
        earlier = earlier or latest.player
    request = JoinRequest(browser_digest=digest(browser), earlier=earlier)
    fill_in(request, name, in_game_name)
    if viewer := policy.limited_viewer():
        count_request(viewer.address)
    return admit_or_hold(request, league)


@action(guests=True)
def link_discord(
    account: str, link: str, new_name: str, in_game_name: str = ""
) -> Player | JoinRequest:
    """The player, or else a request that waits. Being in the server counts as the league's link."""
    policy.check_bot()
    if not re.fullmatch("[0-9]{1,20}", account):
        raise Refusal(_("A Discord id has only digits."), "discord_id")
    if link:
        found = member_links().filter(secret=link.strip("/ ").rsplit("/", 1)[-1]).first()
        if found is None:
            raise Refusal(
                _("This link has been replaced or revoked. Ask an organiser for a new one."), "link"
            )
        waiting_requests().filter(discord_id=account).delete()
        set_discord_id(found.player, account)
        return found.player
    if linked := Player.objects.filter(discord_id=account).first():
        raise Refusal(
            _("This Discord account is already linked to %(player)s.") % {"player": linked}, "name"
        )
    league = League.load()
    revocation = Revocation.objects.filter(discord_digest=digest(account)).order_by("at").last()
    request = JoinRequest(discord_id=account, earlier=revocation.player if revocation else None)
    fill_in(request, new_name, in_game_name)
    if league.takes_requests:
        count_request(f"discord {account}")
        request = admit_or_hold(request, league)
        return request if request.is_waiting or not request.player else request.player
    # Nobody looks at requests here, so what would need a moderator is refused.
    if revocation:
        raise Refusal(
            _("An organiser has ended this account's access. Ask them for a personal link."), "name"
        )
    if request.player:
        raise Refusal(
            _("There is already a player called %(name)s. If that is you, give your personal link.")
            % {"name": request.name},
            "name",
        )
    return let_in(request, add_newcomer(request.name))


def fill_in(request: JoinRequest, name: str, in_game_name: str) -> None:
    request.name, request.player = clean_name(name), find_player(name)
    request.in_game_name = clean_name(in_game_name, "in_game_name") if in_game_name else ""


def count_request(source: str) -> None:
    message = _("That is more than %(limit)d requests to join in an hour. Try again later.")
    spend_allowance(source, "requests to join", limits.JOIN_REQUESTS, message=message)


def add_newcomer(name: str) -> Player:
    """One whom no moderator has seen."""
    policy.spend_quota("players", limits.NEW_PLAYERS)
    return add_player(name)


def admit_or_hold(request: JoinRequest, league: League) -> JoinRequest:
    """It takes the place of one that waits from the same browser or account."""
    own = {"browser_digest": request.browser_digest, "discord_id": request.discord_id}
    waiting = waiting_requests().filter(**own)
    [applicant] = describe_requests([request])
    is_held = league.admission != League.Admission.OPEN or applicant.needs_moderator
    same = waiting.filter(name=request.name, in_game_name=request.in_game_name).first()
    if same and is_held:
        return same
    waiting.delete()
    if is_held:
        message = _("%(limit)s people are already waiting to join. Try again later.")
        check_at_most(waiting_requests().count() + 1, limits.WAITING_REQUESTS, message)
    else:
        let_in(request, add_newcomer(request.name))
    request.save()
    return request


def let_in(request: JoinRequest, player: Player) -> Player:
    """The caller stores the request."""
    if request.discord_id:
        set_discord_id(player, request.discord_id)
    else:
        request.link_digest = digest(renew_link(player).secret)
    request.player, request.status = player, JoinRequest.Status.APPROVED
    name, key = request.in_game_name, name_key(request.in_game_name)
    if name and owners_in_games([name]).get(key, player) == player:
        with policy.acting_as(None):  # whoever acts could only name themselves
            for game in games_for_names():
                if not game.in_game_names.filter(key=key).exists():
                    keep_in_game_name(game, player, name)
    return player


def renew_link(player: Player) -> PersonalLink:
    member_links().filter(player=player).delete()
    return PersonalLink.objects.create(player=player)


def still_waiting(request_id: int) -> JoinRequest:
    request = JoinRequest.objects.filter(pk=request_id).first()
    if request is None:
        raise Refusal(_("That request has been replaced or deleted."))
    if request.status == JoinRequest.Status.APPROVED:
        raise Refusal(_("%(name)s has already been approved.") % {"name": request.name})
    if request.status == JoinRequest.Status.REFUSED:
        raise Refusal(_("%(name)s has already been refused.") % {"name": request.name})
    return request


@action(guests=True)
def approve_request(
    request_id: int, player: Player | None = None, name: str = "", despite_warnings: bool = False
) -> JoinRequest:
    """As the known `player`, or else as a new one, who gets `name` if that is given."""
    policy.check_moderator()
    request = still_waiting(request_id)
    name = clean_name(name or request.name)
    if player:
        policy.check_moderator_over(player)
        check_not_retired([player], "player")
    elif holder := find_player(name):
        raise Question(
            _("There is already a player called %(name)s. Is this them?") % {"name": holder},
            "player",
            {holder.name: _("Yes, this is %(name)s") % {"name": holder}},
        )
    [applicant] = describe_requests([request])
    if applicant.warnings and not despite_warnings:
        answers = {"yes": _("Approve anyway")}
        raise Question(" ".join(applicant.warnings), "despite_warnings", answers)
    linked = Player.objects.filter(discord_id=request.discord_id).first()
    if linked and linked != player:
        raise Refusal(
            _("This Discord account is already linked to %(player)s.") % {"player": linked}
        )
    let_in(request, player or add_player(name))
    request.save()
    return request


@action(guests=True)
def refuse_request(request_id: int) -> JoinRequest:
    policy.check_moderator()
    request = still_waiting(request_id)
    request.status = JoinRequest.Status.REFUSED
    request.save()
    return request


@action(guests=True)
def give_new_link(player: Player) -> PersonalLink:
    """The old one stops working. A linked Discord account proves who is asking for their own."""
    viewer = policy.limited_viewer()
    if not (viewer and viewer.is_bot and viewer.player == player):
        policy.check_moderator_over(player)
    check_not_retired([player])
    return renew_link(player)


@action()
def issue_all_links(only_new: bool = False) -> list[PersonalLink]:
    """Those who have one keep it. The retired and the revoked get none."""
    players = Player.objects.filter(retired=False).exclude(pk__in=revoked_players())
    had = set(member_links().values_list("pk", flat=True)) if only_new else set()
    issue_personal_links(None, players)
    return [link for link in member_links().filter(player__retired=False) if link.pk not in had]


def forget_old_requests() -> None:
    old = timezone.now() - timedelta(days=limits.REQUEST_DAYS)
    requests = JoinRequest.objects.filter(asked_at__lt=old)
    if requests.exists():
        with action():
            requests.delete()
