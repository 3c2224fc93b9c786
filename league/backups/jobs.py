from league.backups.automatic import back_up_if_due
from league.backups.ledger import note_access, note_access_after_writes
from league.backups.second_folder import copy_if_due

JOBS = {
    back_up_if_due: 60,
    copy_if_due: 5,
    note_access_after_writes: 0.5,
    note_access: 60,  # a receiver switches its webhook off without an action
}
