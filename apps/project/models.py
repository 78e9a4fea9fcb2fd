from django.db import models


class KeyMark(models.Model):
    """One row, which tells whether a process has the secret key that this database's data were made with."""

    digest = models.CharField(primary_key=True, max_length=64)
