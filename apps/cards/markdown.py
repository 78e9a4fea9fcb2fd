"""A model's Markdown, made fit to hand to a program that may render it as it is."""

import re
from html import unescape

import nh3

ELEMENTS = nh3.ALLOWED_TAGS | {"script", "style", "iframe", "object", "embed", "svg", "video", "audio", "form", "font"}
TAG = re.compile(rf"<!--[^<>]*-->|</?(?:{'|'.join(sorted(ELEMENTS - {'br'}))})(?:[\s/][^<>]*)?>", re.IGNORECASE)
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# Controls, fillers, and the marks of direction, with which 123 can be made to read 321.
INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufeff\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
ENTITY = re.compile(r"&#?\w{1,32};")
TARGET = r"\((?:[^()\n]|\([^()\n]*\))*\)"
IMAGE = re.compile(rf"!\[([^\[\]]*)\]{TARGET}")
LINK = re.compile(rf"\[([^\[\]]*)\]{TARGET}")
SAFE_TARGET = r"\((?:https?://|mailto:)[^\s()<>]+\)"
UNSAFE_LINK = re.compile(rf"\[([^\[\]]*)\](?!{SAFE_TARGET}){TARGET}", re.IGNORECASE)
AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>", re.IGNORECASE)
# Whatever could still open an image, a link, a link's definition or a tag, even with the help of the next sentence.
OPENINGS = [
    (re.compile(r"!+\["), "["),
    (re.compile(rf"\](?!{SAFE_TARGET})(?=[(:])", re.IGNORECASE), "] "),
    (re.compile(r"<(?=[A-Za-z/!?])"), "＜"),
]


def harmless(markdown: str) -> str:
    """With no image, no HTML, nothing invisible, and links only to the web or to mail. It holds for a part too."""
    text = ENTITY.sub(lambda found: "" if INVISIBLE.match(unescape(found[0])) else found[0], markdown)
    text = TAG.sub("", BREAK.sub(" ", AUTOLINK.sub(r"\1", INVISIBLE.sub("", text))))
    text = UNSAFE_LINK.sub(r"\1", IMAGE.sub(r"\1", text))
    for pattern, replacement in OPENINGS:
        text = pattern.sub(replacement, text)
    return text
