"""The manual's links lead somewhere, and it leaves out no page or setting."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from tests.instance import CHECKOUT

DOCS = CHECKOUT / "docs"
PAGES = {
    path: MarkdownIt().enable("table").parse(path.read_text())
    for path in (*CHECKOUT.glob("README*.md"), *DOCS.glob("*.md"))
}


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    tokens = PAGES.get(page, [])
    headings = [tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[tuple[Path, str]]:
    inline = [child for token in PAGES[page] for child in token.children or ()]
    targets = [
        str(each.attrs.get("href") or each.attrs["src"]) for each in inline if each.type in ("link_open", "image")
    ]
    relative = [target.partition("#") for target in targets if not re.match(r"\w+:", target)]
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in relative]


def test_every_link_and_anchor_resolves():
    broken = [
        f"{page.name} → {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken, "\n".join(broken)


def test_the_index_has_every_page():
    index = DOCS / "README.md"
    assert set(DOCS.glob("*.md")) - {target for target, _ in links(index)} == {index}


def test_the_configuration_page_has_the_variables_that_the_code_has():
    def variables(paths):
        return {name for path in paths for name in re.findall(r"\bADSTEWARD_[A-Z_]+", path.read_text())}

    assert variables([DOCS / "configuration.md"]) == variables((CHECKOUT / "apps").rglob("*.py"))
