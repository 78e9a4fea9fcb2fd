"""Django finds the models of each part here."""
from apps.advisor.inspection import models as inspection  # noqa: F401
