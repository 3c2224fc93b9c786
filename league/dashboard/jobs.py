from league.dashboard.queries.resume import settle_tallies

JOBS = {settle_tallies: 1}
