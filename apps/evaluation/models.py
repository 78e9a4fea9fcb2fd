"""Django finds an app's tables here. Each part keeps its own."""

from apps.evaluation.cases import models as cases  # noqa: F401
from apps.evaluation.datasets import models as datasets  # noqa: F401
from apps.evaluation.labels import models as labels  # noqa: F401
from apps.evaluation.reviews import models as reviews  # noqa: F401
from apps.evaluation.runs import models as runs  # noqa: F401
