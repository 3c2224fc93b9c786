from league.joining.actions import forget_old_requests

JOBS = {forget_old_requests: 3600}
