"""Django finds the models of each part here."""

from apps.advisor.briefings import models as briefings  # noqa: F401
from apps.advisor.copy.terms import models as copy  # noqa: F401
from apps.advisor.inspection import models as inspection  # noqa: F401
