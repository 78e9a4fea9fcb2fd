"""What is sent. All of it is plain text, and each channel keeps it so."""

from django.conf import settings
from pydantic import BaseModel

from apps.core.errors import Problem


class Line(BaseModel):
    text: str
    is_heading: bool = False


class Message(BaseModel):
    title: str
    lines: list[Line] = []
    # Of a page of this site.
    path: str = ""

    @property
    def url(self) -> str:
        return settings.PUBLIC_URL + self.path if settings.PUBLIC_URL and self.path else ""


class NotNow(Problem):
    """The message was certainly not taken, and may be later. After any other failure it is not sent again."""


def one_line(text: str) -> str:
    return "".join(each for each in " ".join(text.split()) if each.isprintable())
