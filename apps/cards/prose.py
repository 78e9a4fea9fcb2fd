"""A model's words as HTML, with each figure a button that shows where it came from."""

import re
from secrets import token_hex

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from apps.cards.blocks import Markdown, Sourced
from apps.core.markdown import render

LINK = re.compile(r"<a [^>]*>.*?</a>", re.DOTALL)
TAG = re.compile(r"<[^>]*>")


def draw_prose(block: Markdown, trace_id: str = "") -> SafeString:
    """`trace_id` is the answer's own. Without it, figures link to no step."""
    # Figures go through the renderer between words that no text can hold, so it need let no more HTML through.
    mark = f"f{token_hex(12)}"
    text, done = "", 0
    for place, figure in enumerate(block.figures):
        if done <= figure.start < figure.end <= len(block.text):
            text += f"{block.text[done : figure.start]}{mark}{place}s{block.text[figure.start : figure.end]}{mark}e"
            done = figure.end
    marks = re.compile(rf"{mark}(?:\d+s|e)")

    def link(found: re.Match[str]) -> str:
        return marks.sub("", found[0]).replace("<a ", '<a target="_blank" ', 1)

    def button(found: re.Match[str]) -> str:
        # Tags within a figure are kept after it, where they still close or open what they did.
        drawn = draw_figure(block.figures[int(found[1])], mark_safe(TAG.sub("", found[2])), trace_id)
        return drawn + "".join(TAG.findall(found[2]))

    html = LINK.sub(link, render(text + block.text[done:]))
    html = marks.sub("", re.sub(rf"{mark}(\d+)s((?:(?!{mark}).)*){mark}e", button, html))
    html = html.replace("<table>", '<div class="card-box scroll"><table class="table">')
    return mark_safe(html.replace("</table>", "</table></div>"))


def draw_figure(figure: Sourced, words: SafeString, trace_id: str) -> str:
    url = reverse("traces:detail", args=[figure.trace_id or trace_id]) if trace_id and figure.step else ""
    return render_to_string("cards/source.html", {"figure": figure, "words": words, "url": url}).strip()
