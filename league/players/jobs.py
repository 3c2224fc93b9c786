from league.players.actions.traces import clean_backups_if_due, sweep_if_due

JOBS = {sweep_if_due: 5, clean_backups_if_due: 5}
