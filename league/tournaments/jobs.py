from league.tournaments.actions.rounds import settle_tournaments

JOBS = {settle_tournaments: 60}
