from league.core.tasks import doing_tasks
from league.files.actions import clear_unfinished_imports
from league.files.tasks import import_upload, take_import_back

JOBS = {
    doing_tasks(import_upload): 0.3,
    doing_tasks(take_import_back): 0.3,
    clear_unfinished_imports: 5,
}
