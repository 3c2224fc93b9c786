"""Who may change what. Actions ask here inside their transaction, so the answer is up to date.

An organiser may do everything. So may a command, a script and the site itself, which have no
viewer. The checks below say what is left for everyone else.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core.clock import party_day
from league.core.rate_limits import spend_allowance
from league.core.refusal import NotAllowed
from league.core.viewer import Viewer
from league.core.wording import list_names
from league.models import Change, Event, Game, League, Match, Player
from league.models.changes import A_GAME_SERVER, A_GUEST, THE_SITE
from league.models.documents import MatchDocument
from league.models.drafts import Draft
from league.models.matches import UNCONFIRMED
from league.models.queues import QueueEntry
from league.models.roles import Deal
from league.models.running import Substitution

# For this long after a result was reported, guests can undo or correct it.
RECENT = timedelta(minutes=30)
MEMBERS_REPORT_WITHIN = timedelta(days=7)
MODERATORS_DECIDE_WITHIN = timedelta(days=30)
REPORTING_VERBS = ("recorded", "finished", "corrected")

current_viewer: ContextVar[Viewer | None] = ContextVar("viewer", default=None)


@contextmanager
def acting_as(viewer: Viewer | None) -> Iterator[None]:
    """With None it is the site that acts, as when a bracket follows a guest's result."""
    earlier = current_viewer.set(viewer)
    try:
        yield
    finally:
        current_viewer.reset(earlier)


def limited_viewer() -> Viewer | None:
    """Whoever is acting, unless they may do everything."""
    viewer = current_viewer.get()
    return None if viewer is None or viewer.organiser else viewer


def allows(check: Callable[..., object], *arguments: Any) -> bool:
    """For a page that offers only what would be allowed."""
    try:
        check(*arguments)
    except NotAllowed:
        return False
    return True


def why_not(check: Callable[..., object], *arguments: Any) -> str:
    """For a page that says why it offers nothing. Empty if it would be allowed."""
    try:
        check(*arguments)
    except NotAllowed as refusal:
        return str(refusal)
    return ""


def check_organiser() -> None:
    if limited_viewer():
        raise NotAllowed(_("Only an organiser can do that."))


def check_moderator() -> None:
    if (viewer := limited_viewer()) and not viewer.is_moderator:
        raise NotAllowed(_("Only a moderator or an organiser can do that."))


def check_moderator_over(player: Player) -> None:
    """For what is done to a player. Moderators answer to organisers, and not to each other."""
    check_moderator()
    if limited_viewer() and player.moderator_posts.exists():
        raise NotAllowed(_("Only an organiser can do that to a moderator."))


def check_bot() -> None:
    if (viewer := limited_viewer()) and not viewer.is_bot:
        check_organiser()


def check_reporter() -> None:
    if (viewer := limited_viewer()) and not viewer.reports_results:
        check_organiser()


def open_event(event_id: int) -> Event:
    """The event as it is now, which must be open."""
    event = Event.objects.get(pk=event_id)
    event.check_open()
    return event


def check_guest(event_id: int | None = None) -> None:
    """A guest of that event while it is open. With no id, a member or a guest of any event."""
    viewer = limited_viewer()
    if viewer and not (event_id is None and viewer.is_member):
        if viewer.event is None or event_id not in (None, viewer.event.pk):
            raise NotAllowed(_("Join the event with its code first."))
        if not takes_part(viewer, open_event(viewer.event.pk)):
            raise NotAllowed(_("At this event, open your personal link to take your name."))


def takes_part(viewer: Viewer, event: Event | None) -> bool:
    """Whether a page has anything to offer them. Where names are proved, it takes one."""
    needs_name = event is not None and event.personal_links_only and not viewer.organiser
    return viewer.can_act_in(event) and not (needs_name and viewer.player is None)


def check_may_play(event_id: int | None) -> None:
    """A guest of that event, or outside events a member."""
    viewer = limited_viewer()
    if event_id is not None:
        check_guest(event_id)
    elif viewer and not viewer.is_member:
        raise NotAllowed(way_to_membership(League.load()))


def way_to_membership(league: League) -> str:
    if league.takes_requests:
        return _("Join the league first, or open your personal link.")
    return _("Open your personal link first. An organiser can give you one.")


def check_one_of(player_ids: Collection[int], message: str) -> None:
    """For what is these players' own business, at any event."""
    viewer = limited_viewer()
    if viewer and (viewer.player is None or viewer.player.pk not in player_ids):
        raise NotAllowed(message)


def acts_for(event: Event | None, player_ids: Collection[int]) -> bool:
    """Guests act for each other, except where names are proved by personal links."""
    return bool(event and not event.personal_links_only) or allows(check_one_of, player_ids, "")


def check_own(event_id: int | None, player_ids: Collection[int]) -> None:
    check_may_play(event_id)
    if limited_viewer() and not acts_for(
        Event.objects.get(pk=event_id) if event_id else None, player_ids
    ):
        raise NotAllowed(_("You can only change what you take part in."))


def check_own_name(player: Player) -> None:
    check_guest()
    check_one_of([player.pk], _("You can only change your own name."))


def check_naming(player: Player | None) -> None:
    """Who may say whose a name in a game is. Where names are proved, people claim their own."""
    check_guest()
    if viewer := limited_viewer():
        event = viewer.event and Event.objects.filter(pk=viewer.event.pk, closed_at=None).first()
        if not event or event.personal_links_only:
            message = _("You can only say which name is yours. An organiser can settle the others.")
            check_one_of([player.pk] if player else [], message)


def check_server_result(event_id: int | None, player_ids: Collection[int]) -> None:
    """Who may rule on a game server's result. Between events a loser could make it vanish."""
    if not Event.objects.filter(pk=event_id or 0, closed_at=None).exists():
        check_organiser()
    check_own(event_id, player_ids)


def check_new_matches(matches: Sequence[tuple[int, MatchDocument]]) -> None:
    """Also for what the matches with these ids are about to become."""
    viewer = limited_viewer()
    if viewer is None:
        return
    for match_id, match in matches:
        if viewer.reports_results:
            if match.status != Match.Status.FINISHED:
                raise NotAllowed(_("This token can only report results."))
        elif match.event_id is None:
            narrator = Deal.objects.filter(match=match_id).values_list("narrator", flat=True)
            check_own(None, [*match.players, *narrator])
            is_voided = match.status == Match.Status.ABANDONED and match.ranks
            if is_voided or match.assumed or match.status == Match.Status.DISPUTED:
                check_organiser()
            if match.status == Match.Status.PLAYING:
                check_may_seat(match.players)
                if match.rated and not match_id:
                    check_may_start(Game.objects.get(pk=match.game_id))
    for event_id in {match.event_id for _id, match in matches if match.event_id}:
        (open_event if viewer.reports_results else check_guest)(event_id)


def is_queue_only(game: Game, league: League) -> bool:
    """Outside events. Or a stranger could put anyone into a ranked match that they cannot leave."""
    return bool(limited_viewer() and game.queue_size and league.takes_requests)


def check_may_start(game: Game) -> None:
    if is_queue_only(game, League.load()):
        message = _(
            "In this league, a ranked match of %(game)s starts from its queue. If you play one "
            "without it, enter the result afterwards."
        )
        raise NotAllowed(message % {"game": game})


def check_may_seat(player_ids: Collection[int]) -> None:
    """Outside events. Or a stranger could empty a queue, by putting its people into a friendly."""
    viewer = limited_viewer()
    if viewer and League.load().takes_requests:
        others = QueueEntry.objects.filter(player__in=player_ids).exclude(player=viewer.player)
        if entry := others.select_related("player").first():
            message = _("%(player)s is waiting in a queue, and has to leave it first.")
            raise NotAllowed(message % {"player": entry.player})


def check_match_date(match: MatchDocument, event: Event | None) -> None:
    viewer = limited_viewer()
    if viewer is None or viewer.reports_results:
        return
    if event:
        if party_day(match.played_at, event.zone) < party_day(event.opened_at, event.zone):
            raise NotAllowed(
                _("Only an organiser can enter a match from before %(event)s began.")
                % {"event": event},
                "played_at",
            )
    elif match.played_at < timezone.now() - MEMBERS_REPORT_WITHIN:
        raise NotAllowed(
            _("Only an organiser can enter a match from over a week ago."), "played_at"
        )


def is_open_to_guests(match: Match | MatchDocument) -> bool:
    """Running or reported a short while ago, and no organiser has ruled on it."""
    recent = match.reported_at is not None and timezone.now() - match.reported_at < RECENT
    return match.status in (Match.Status.PLAYING, Match.Status.WAITING) or (
        recent and not match.ruled
    )


def needs_confirming(match: MatchDocument) -> bool:
    """Whether a result from whoever is acting has to wait for an opponent."""
    viewer = limited_viewer()
    by_member = viewer is not None and viewer.is_member and match.event_id is None
    return by_member and not match.co_op and bool(League.load().confirm_hours)


def opponents_of_reporters(matches: Mapping[int, MatchDocument]) -> dict[int, list[int]]:
    """By match, those who can confirm or dispute its waiting result."""
    reports = Change.objects.filter(match_id__in=matches, verb__in=REPORTING_VERBS)
    latest = dict(reports.order_by("id").values_list("match_id", "player"))
    return {
        pk: [player for team in match.teams if latest.get(pk) not in team for player in team]
        for pk, match in matches.items()
    }


def check_opponent(match_id: int, match: MatchDocument) -> None:
    check_may_play(None)
    message = _("Only someone on another side than the reporter's can answer for this result.")
    check_one_of(opponents_of_reporters({match_id: match})[match_id], message)


def check_reporters_side(match_id: int, match: MatchDocument, message: str = "") -> None:
    if limited_viewer():
        opponents = opponents_of_reporters({match_id: match})[match_id]
        check_may_play(match.event_id)
        check_one_of(
            set(match.players).difference(opponents),
            message or _("Only the side that reported this result can take it back."),
        )


def check_referee(match_id: int, match: MatchDocument) -> None:
    """A moderator decides recent matches outside events, but none of their own."""
    check_moderator()
    viewer = limited_viewer()
    if viewer is None:
        return
    if match.event_id:
        raise NotAllowed(_("Only an organiser decides a match at an event."))
    stand_ins = Substitution.objects.filter(match=match_id).values_list("joined", flat=True)
    if viewer.player and viewer.player.pk in [*match.players, *stand_ins]:
        raise NotAllowed(_("You play in this match, so someone else has to decide it."))
    is_settled = match.status not in (Match.Status.PLAYING, *UNCONFIRMED)
    if is_settled and match.played_at < timezone.now() - MODERATORS_DECIDE_WITHIN:
        raise NotAllowed(_("Only an organiser can change a result that is this old."))
    last = Change.objects.filter(match_id=match_id).values_list("actor", flat=True).first()
    if match.ruled and last not in (A_GUEST, THE_SITE, A_GAME_SERVER):
        raise NotAllowed(_("An organiser has decided this match, so only they can change it."))


def say_disputed() -> str:
    return _("This result is disputed. A moderator or an organiser will decide it.")


def say_settled() -> str:
    return _("This result is settled. Only a moderator or an organiser can change it.")


def owners_of(matches: Mapping[int, MatchDocument]) -> dict[int, set[int]]:
    """By match: its players, and whoever has written to it and has not been replaced."""
    owners = {pk: set(match.players) for pk, match in matches.items()}
    replaced = Substitution.objects.filter(match=OuterRef("match_id"), left=OuterRef("player"))
    reports = Change.objects.filter(~Exists(replaced), match_id__in=matches, player__isnull=False)
    for pk, player in reports.exclude(verb="substituted").values_list("match_id", "player"):
        owners[pk].add(player)
    return owners


def check_match_change(match_id: int, match: MatchDocument) -> None:
    """`match` is as it is stored."""
    viewer = limited_viewer()
    if viewer is None:
        return
    if not viewer.reports_results:
        check_own(match.event_id, owners_of({match_id: match})[match_id])
    if match.status == Match.Status.DISPUTED:
        raise NotAllowed(say_disputed(), "ranks")
    if match.ruled and match.event_id:
        raise NotAllowed(_("This result is settled. Only an organiser can change it."), "ranks")
    if match.ruled:
        raise NotAllowed(say_settled(), "ranks")
    if not is_open_to_guests(match):
        raise NotAllowed(_("Only an organiser can change a result that is this old."), "ranks")


def check_result_change(match_id: int, match: MatchDocument, after: MatchDocument | None) -> None:
    """Or a loser could make a result vanish, where a dispute would reach the moderators."""
    if limited_viewer() is None:
        return
    if match.status == Match.Status.WAITING:
        check_reporters_side(match_id, match, _("Confirm this result or dispute it."))
    elif match.status == Match.Status.FINISHED and needs_confirming(match):
        raise NotAllowed(say_settled(), "ranks")
    if not match.is_ranked_between_members:
        return
    if after and after.rated and after.status != Match.Status.ABANDONED:
        return
    if match.started:
        raise NotAllowed(
            _(
                "This match was started as a ranked one. Only a moderator, or most players of "
                "each team, can stop it from counting."
            )
        )
    check_reporters_side(match_id, match)


def check_correction(match_id: int, match: MatchDocument, after: MatchDocument | None) -> None:
    """All that the writer asks before a result is replaced or taken back."""
    check_match_change(match_id, match)
    check_result_change(match_id, match, after)


def spend_quota(things: str, limit: int, amount: int = 1) -> None:
    """Everyone at one address shares a quota on what stays in the league, such as new players."""
    if viewer := limited_viewer():
        spend_allowance(viewer.address, things, limit, amount)


def check_captain(draft: Draft, captains: Sequence[Player]) -> None:
    """On a shared phone anyone picks for them."""
    if draft.own_phones:
        message = _("In this draft, only %(captains)s can do that, on their own phone.") % {
            "captains": list_names(captains)
        }
        check_one_of([captain.pk for captain in captains], message)
