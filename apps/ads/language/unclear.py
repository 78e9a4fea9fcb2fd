"""How the language says that it has not understood."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.ads.language.tokens import Token
from apps.core.errors import Problem

BEYOND_REPORTS = {
    "forecast": gettext_lazy("The reports hold what has happened, so I cannot forecast from them."),
    "rival": gettext_lazy("The reports hold only your own figures, not those of rivals or the market."),
    "why": gettext_lazy("I can look into why one figure moved. Name it, as in “Why did ROI fall last week?”"),
    "advice": gettext_lazy("I can answer from your reports' figures, but I cannot advise on that."),
    "action": gettext_lazy("I only read reports. Make that change on your ad platform."),
    "metric": gettext_lazy("“%(word)s” is not among the figures that I read from reports."),
    "dimension": gettext_lazy("I cannot split or filter the reports by “%(word)s”."),
}


class Unclear(Problem):
    """Each of `instead`, put in the token's place, may make a question that is clear."""

    def __init__(self, message: str, token: Token | None = None, instead: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.token, self.instead = token, list(instead)


class NotAboutData(Unclear):
    """Nothing says that the reports are meant, or it asks what they cannot hold: another agent may know."""


class AmbiguousName(Unclear):
    """Only the asker knows which is meant, so no model could do better."""


def not_understood(token: Token, instead: Iterable[str] = ("",)) -> Unclear:
    message = _("I did not understand “%(word)s”, and it could change the answer.")
    return Unclear(message % {"word": token.text}, token, instead)


def which_meant(token: Token, choices: Iterable[object]) -> Unclear:
    return Unclear(_("What do you mean by “%(word)s”?") % {"word": token.text}, token, map(str, choices))


def beyond_reports(token: Token) -> Unclear:
    return NotAboutData(str(BEYOND_REPORTS[token.value]) % {"word": token.text}, token)
