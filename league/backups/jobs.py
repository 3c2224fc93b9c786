from league.backups.automatic import back_up_if_due
from league.backups.second_folder import copy_if_due

JOBS = {back_up_if_due: 60, copy_if_due: 5}
