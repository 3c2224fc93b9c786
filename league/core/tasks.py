"""How a page hands long work to the worker, and how the worker does it."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from league.core.actions import action
from league.core.faults import cause_of
from league.core.refusal import Refusal
from league.models.tasks import Task

logger = logging.getLogger(__name__)

Work = Callable[..., object]  # takes the task, and then its arguments
TRIES = 3  # a task that kills the worker, as by using up the memory, must not do so for ever
KEPT_FOR, FAILURE_KEPT_FOR = timedelta(minutes=30), timedelta(days=7)


def tasks_for(*works: Work) -> QuerySet[Task]:
    return Task.objects.filter(kind__in=[work.__name__ for work in works])


@action(guests=True)
def add_task(work: Work, key: object, title: str = "", **arguments: Any) -> None:
    """The caller has decided who may ask for it. The arguments are stored as JSON."""
    tasks_for(work).filter(failed=True).delete()  # they have been seen
    details = {"title": title, "arguments": arguments, "language": translation.get_language()}
    Task.objects.get_or_create(kind=work.__name__, key=key, finished_at=None, defaults=details)


def doing_tasks(work: Work) -> Callable[[], None]:
    """The job that does that kind of task, oldest first."""

    @wraps(work)
    def job() -> None:
        for task in tasks_for(work).filter(finished_at=None):
            unclaimed = Task.objects.filter(pk=task.pk, tries=task.tries, finished_at=None)
            if unclaimed.update(tries=F("tries") + 1):
                with translation.override(task.language):
                    do_task(work, task)
        old = tasks_for(work).filter(finished_at__lt=timezone.now() - KEPT_FOR)
        if old := old.exclude(failed=True, finished_at__gt=timezone.now() - FAILURE_KEPT_FOR):
            old.delete()

    return job


def do_task(work: Work, task: Task) -> None:
    try:
        if task.tries >= TRIES:
            raise Refusal(_("It was cut off again and again. The computer may lack memory."))
        work(task, **task.arguments)
        task.finish()
    except Refusal as refusal:
        task.finish(str(refusal), failed=True)
    except Exception as error:
        logger.exception("%s failed.", task.kind)
        task.finish(cause_of(error), failed=True)
