"""Markdown as HTML that is safe to show, and that loads nothing."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING

import nh3
from django.utils.safestring import SafeString, mark_safe

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

TAGS = {
    *("p", "br", "hr", "blockquote", "pre", "code", "ul", "ol", "li", "a", "strong", "em", "s", "sub", "sup", "kbd"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
}
ATTRIBUTES = {"a": {"href"}, "ol": {"start"}, "th": {"style"}, "td": {"style"}}
# Other HTML is shown as it was written: it may be a placeholder such as <account>, or the subject of the text.
INLINE_TAG = re.compile(r"<br ?/?>|</?(?:sub|sup|kbd)>", re.IGNORECASE)
PRODUCT = re.compile(r"[0-9A-Za-z]\*[0-9A-Za-z]")
# CommonMark does not close emphasis between punctuation and a letter, as in **注意：**先充值.
BOLD = re.compile(r"\*\*(?=\S)([^*]+)(?<=[^\w\s])\*\*|\*\*(?=[^\w\s])([^*]+)\*\*")


def render(markdown: str) -> SafeString:
    html = nh3.clean(
        parser().render(markdown),
        tags=TAGS,
        attributes=ATTRIBUTES,
        filter_style_properties={"text-align"},
        url_schemes={"http", "https", "mailto"},
        # A relative link was relative to its source, and here would lead into the console.
        attribute_filter=lambda _tag, name, value: None if name == "href" and not is_absolute(value) else value,
        link_rel="noopener noreferrer nofollow",
    )
    return mark_safe(html)


def is_absolute(url: str) -> bool:
    return url.lower().startswith(("http://", "https://", "mailto:"))


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("js-default", {"breaks": True})
    markdown.inline.ruler.before("emphasis", "literals", literals)
    markdown.add_render_rule("image", picture)
    markdown.add_render_rule("text", words)
    return markdown


def literals(state: "StateInline", silent: bool) -> bool:
    """The few tags that Markdown has no marks for, and the asterisks of 30*40*50."""
    tag = INLINE_TAG.match(state.src, state.pos, state.posMax)
    if not tag and not (state.pos and PRODUCT.match(state.src, state.pos - 1, state.posMax)):
        return False
    source = tag[0] if tag else "*"
    if not silent:
        state.push("html_inline", "", 0).content = source
    state.pos += len(source)
    return True


def picture(_renderer: object, tokens: Sequence["Token"], place: int, *_rest: object) -> str:
    return escape(tokens[place].content)


def words(_renderer: object, tokens: Sequence["Token"], place: int, *_rest: object) -> str:
    return BOLD.sub(r"<strong>\1\2</strong>", escape(tokens[place].content, quote=False))
