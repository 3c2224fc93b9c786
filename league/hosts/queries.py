from django.utils.translation import gettext as _

from league.core import policy
from league.core.refusal import NotAllowed, Refusal
from league.matches.queries.votes import votes_in
from league.models.documents import load_document
from league.models.running import Hosting


def hosting_of(match_id: int) -> Hosting | None:
    """None for anyone but an organiser or those who are playing it."""
    hosting = Hosting.objects.filter(match=match_id).select_related("host").first()
    match = load_document(match_id) if hosting else None
    if match is None:
        return None
    is_playing = policy.allows(policy.check_own, None, votes_in(match_id, match).players)
    return hosting if is_playing else None


def own_hosting(match_id: int) -> Hosting:
    if hosting := hosting_of(match_id):
        return hosting
    is_kept_from_them = Hosting.objects.filter(match=match_id).exists()
    raise (NotAllowed if is_kept_from_them else Refusal)(
        _("Only the players of a running match that has a host see its server and password.")
    )
