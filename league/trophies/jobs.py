from league.trophies.actions import award_trophies

JOBS = {award_trophies: 2}
