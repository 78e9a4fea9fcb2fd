"""HTML as Markdown."""

import re
import warnings

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from markdownify import MarkdownConverter

from apps.knowledge.files.literals import literal
from apps.knowledge.pipeline.tables import Again, write_table

warnings.filterwarnings("ignore", category=UnusualUsageWarning)

# Not the head: with no <body> tag, the parser leaves <main> and its like in there.
UNSEEN = {"title", "script", "style", "noscript", "template", "svg", "iframe", "select", "textarea", "dialog"}
FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "complementary"}
FURNITURE = re.compile(
    r"(site-|page-|top-?|main-)?(nav|navbar|menu|sidebar|footer|breadcrumbs?|cookie-?\w*)|headerlink"
)
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
# The converter recurses, and old pages leave thousands of tags open.
MAX_DEPTH = 80
MAX_COLUMNS = 200
# How much text one merged cell may be repeated into.
MAX_REPEATED = 20_000


def page_to_markdown(html: str) -> tuple[str, str]:
    """The title and the main content."""
    soup = parsed(html)
    title = words(soup.title)
    for tag in soup.find_all(lambda tag: tag.name in UNSEEN):
        tag.clear()
    main = main_of(soup)
    whole = len(main.get_text())
    for tag in main.find_all(is_furniture):
        # A class such as "sidebar" may also be on the wrapper of the whole page.
        if tag.name in ("nav", "footer") or len(tag.get_text()) < whole / 2 or not tag.find(["p", "h1"]):
            tag.clear()
    heading = words(main.find("h1"))
    return heading if heading and (heading in title or not title) else title, Converter().markdown(main)


def fragment_to_markdown(html: str) -> str:
    return Converter().markdown(parsed(html))


def parsed(html: str) -> BeautifulSoup:
    soup = BeautifulSoup(html, "lxml")
    pending: list[tuple[Tag, int]] = [(soup, 0)]
    while pending:
        tag, depth = pending.pop()
        if depth == MAX_DEPTH:
            tag.string = tag.get_text(" ")
        pending += [(child, depth + 1) for child in tag.children if isinstance(child, Tag)]
    return soup


def words(tag: Tag | None) -> str:
    return " ".join(tag.get_text().split()) if tag else ""


def main_of(soup: BeautifulSoup) -> Tag:
    for found in (soup.find_all("main"), soup.find_all(role="main"), soup.find_all("article")):
        if len(found) == 1 and words(found[0]):
            return found[0]
    return soup


def is_furniture(tag: Tag) -> bool:
    """What is hidden stays if it has paragraphs: the answers of an FAQ are often folded away."""
    if tag.name in ("html", "body"):
        return False
    if tag.name in ("header", "aside"):
        return not tag.find(["h1", "h2", "p"]) or bool(tag.find("nav"))
    names = [*tag.get_attribute_list("class"), *tag.get_attribute_list("id")]
    return (
        tag.name in ("nav", "footer")
        or tag.get("role") in FURNITURE_ROLES
        or (tag.name not in [*HEADINGS, "section"] and any(FURNITURE.fullmatch(name or "") for name in names))
    )


class Converter(MarkdownConverter):
    def __init__(self) -> None:
        super().__init__(heading_style="ATX", bullets="-", autolinks=False, sub_symbol="<sub>", sup_symbol="<sup>")

    def markdown(self, tag: Tag) -> str:
        return re.sub(r"\n{3,}", "\n\n", self.process_tag(tag, set())).strip("\n")

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return literal(text)

    def process_tag(self, node: Tag, parent_tags: set[str] | None = None) -> str:
        if node.name == "table":
            return f"\n\n{self.table(node, parent_tags or set())}\n\n"
        if node.name == "ol":
            return f"\n\n{self.numbered(node, parent_tags or set())}\n\n"
        return str(super().process_tag(node, parent_tags))  # type: ignore[misc]

    def content(self, tag: Tag, parent_tags: set[str]) -> str:
        tag.name = "div"
        return self.process_tag(tag, parent_tags).strip()

    def numbered(self, tag: Tag, parent_tags: set[str]) -> str:
        """markdownify counts the items before each item, which takes minutes on a long list."""
        number, lines = count_in(tag, "start", 10**8), []
        for child in list(tag.children):
            is_item = isinstance(child, Tag) and child.name == "li"
            text = self.content(child, parent_tags | {"li"}) if isinstance(child, Tag) and is_item else ""
            if not is_item:
                text = self.process_element(child, parent_tags).strip()  # type: ignore[attr-defined]
            if text:
                mark = f"{number}. " if is_item else "   "
                lines.append(mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), text))
            number += is_item
        return "\n".join(lines)

    def table(self, table: Tag, parent_tags: set[str]) -> str:
        rows = [nearest(row, "td", "th") for row in nearest(table, "tr")]
        lays_out = table.get("role") == "presentation" or len(rows) < 2 or table.find(["h1", "h2", "pre"])
        if lays_out and "table" not in parent_tags and (len(rows) != 1 or table.find(["p", "div", "table"])):
            for tag in [*nearest(table, "tr"), *(cell for row in rows for cell in row)]:
                tag.name = "div"
            return self.content(table, parent_tags)
        texts = [[re.sub(r"\s*\n\s*", "\n", self.content(cell, {"table"})) for cell in row] for row in rows]
        caption = literal(words(table.find("caption", recursive=False)))
        # Markdown has no table inside a table, so an inner one becomes a line for each row, as does a vast one.
        if "table" in parent_tags or max(map(len, rows), default=0) > MAX_COLUMNS:
            return "\n".join([caption, *("; ".join(filter(None, row)) for row in texts)])
        return f"{caption}\n\n{write_table(spread(rows, texts))}"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(el.get("href", "")).strip()
        if "_noformat" in parent_tags or "\n" in text.strip() or not address.startswith(("http://", "https://")):
            return text
        address = address.translate({ord(" "): "%20", ord("("): "%28", ord(")"): "%29"})
        return text if text.strip() in ("", address) else text.replace(text.strip(), f"[{text.strip()}]({address})", 1)

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return literal(" ".join(str(el.get("alt", "")).split()))

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        line = " ".join(text.replace("**", "").split())
        return f"\n\n{text}\n\n" if el.find(HEADINGS) or not line else f"\n\n**{line}**\n\n"

    convert_dt = convert_summary

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"


def nearest(tag: Tag, *names: str) -> list[Tag]:
    """The descendants with these names, but for those inside each other or in an inner table."""
    found = []
    for child in tag.children:
        if isinstance(child, Tag) and child.name != "table":
            found += [child] if child.name in names else nearest(child, *names)
    return found


def count_in(tag: Tag, attribute: str, most: int) -> int:
    value = str(tag.get(attribute, ""))
    return min(max(int(value), 1), most) if re.fullmatch(r"[0-9]{1,9}", value) else 1


def spread(rows: list[list[Tag]], texts: list[list[str]]) -> list[list[str]]:
    """The grid, with a merged cell's text in each place that it covers."""
    grid: list[dict[int, str]] = [{} for _row in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell, text in zip(row, texts[number], strict=True):
            while column in grid[number]:
                column += 1
            wide = count_in(cell, "colspan", max(1, MAX_COLUMNS - column))
            high = count_in(cell, "rowspan", 1000 if column < MAX_COLUMNS else 1)
            repeated = text if len(text) * wide * high <= MAX_REPEATED else ""
            for covered in grid[number : number + high]:
                covered.update(dict.fromkeys(range(column + 1, column + wide), Again(repeated)) | {column: repeated})
            grid[number][column] = text
            column += wide
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]
