from league.queues.actions import settle_queues

JOBS = {settle_queues: 1}
