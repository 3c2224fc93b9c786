from django.db import models
from django.utils import timezone


class Task(models.Model):
    """Long work that a page has asked of the worker. It belongs to one server, like a sign-in."""

    kind = models.CharField(max_length=50)  # the name of the function that does it
    key = models.CharField(max_length=100)  # while it waits, asking again with this adds nothing
    title = models.TextField(blank=True)
    arguments = models.JSONField(default=dict)
    language = models.CharField(max_length=10)
    tries = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)
    outcome = models.TextField(blank=True)
    failed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title or self.kind

    def report(self, done: int, total: int) -> None:
        if self.percent != (percent := 100 * done // total):
            self.percent = percent
            Task.objects.filter(pk=self.pk).update(percent=percent)

    def finish(self, outcome: str = "", failed: bool = False) -> None:
        """Work that must not be done twice calls this in its last transaction."""
        Task.objects.filter(pk=self.pk, finished_at=None).update(
            finished_at=timezone.now(), outcome=outcome, failed=failed, arguments={}
        )
