from django.db import models

from accounts.models import User


class Commitment(models.Model):
    """A master seed that has been committed to, for a run that has yet to be issued."""

    commitment = models.CharField(max_length=64, primary_key=True)
    master = models.CharField(max_length=64)
    user = models.ForeignKey(User, models.CASCADE)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.commitment


class IssuedRun(models.Model):
    """An unused run token. Submitting the run deletes the row, so a token works only once."""

    id = models.CharField(max_length=12, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.id
