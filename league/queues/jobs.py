from league.queues.actions.filling import settle_queues

JOBS = {settle_queues: 1}
