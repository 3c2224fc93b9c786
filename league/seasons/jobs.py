from league.seasons.actions import fix_ended_seasons

JOBS = {fix_ended_seasons: 10}
