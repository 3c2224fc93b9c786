from league.seasons.actions import fix_ended_seasons, follow_corrections

JOBS = {fix_ended_seasons: 10, follow_corrections: 2}
