"""The help articles on advertising that ship with the product, for any organisation to install."""

from functools import cache

import yaml
from django.conf import settings

from apps.knowledge.documents import Incoming


def articles() -> list[Incoming]:
    """Each is `fixtures/help/<language>/<name>.md`: its tags as front matter, then Markdown under its title."""
    found = []
    for path in sorted((settings.ASSETS / "fixtures" / "help").glob("*/*.md")):
        _nothing, front, text = path.read_text(encoding="utf-8").split("---\n", 2)
        title = text.partition("\n")[0].removeprefix("# ")
        tags = yaml.safe_load(front)["tags"]
        found.append(Incoming(key=f"{path.parent.name}/{path.stem}", title=title, text=text, tags=tags))
    return found


@cache
def by_key() -> dict[str, Incoming]:
    return {article.key: article for article in articles()}
