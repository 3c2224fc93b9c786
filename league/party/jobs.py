from league.party.actions.events import settle_open_events

JOBS = {settle_open_events: 10}
