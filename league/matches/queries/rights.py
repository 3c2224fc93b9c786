"""Which of an event's matches a viewer may change, so that a shared page offers only that."""

from django.db.models import Q
from django.utils import timezone

from league.core import policy
from league.models import Event, Match
from league.models.documents import load_documents

# By match, whose it is. None once it is closed to guests.
Owners = dict[int, set[int] | None]


def owners_at(event: Event) -> Owners:
    """Of its running matches and recent results. It is the same for every viewer."""
    is_recent = Q(reported_at__gte=timezone.now() - policy.RECENT, batch=None)
    matches = load_documents(event.matches.filter(Q(status=Match.Status.PLAYING) | is_recent))
    owners = policy.owners_of(matches)
    return {pk: owners[pk] if policy.is_open_to_guests(matches[pk]) else None for pk in matches}


def changeable(event: Event, owners: Owners) -> frozenset[int]:
    """For whoever is acting, who takes part in the event. It makes no query."""
    if policy.limited_viewer() is None:
        return frozenset(owners)
    return frozenset(pk for pk, own in owners.items() if own and policy.acts_for(event, own))
