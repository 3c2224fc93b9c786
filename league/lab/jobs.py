from league.core.tasks import doing_tasks
from league.lab.actions import compare

JOBS = {doing_tasks(compare): 0.5}
