"""A story as a SKILL.md. What a person reads there is the definition itself, so nothing is said twice."""

import re
from typing import IO, TYPE_CHECKING, Any, Literal

from django.db import transaction
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from pydantic import BaseModel

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Problem, TooLarge
from apps.core.punctuation import commas
from apps.core.tables.encoding import encoding_of
from apps.core.text import storable
from apps.core.yamls import parse_yaml, write_yaml
from apps.stories import actions
from apps.stories.console import outline
from apps.stories.console.drafts import Draft, mapping
from apps.stories.definition import Story
from apps.stories.models import StoredStory
from apps.stories.validation import Fault, faults_of
from apps.tools.actions import take_turns
from apps.tools.inputs import as_text

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

MAX_KILOBYTES = 500
SECTIONS = {
    "triggers": "Trigger",
    "counter_samples": "Do not trigger",
    "slots": "Slots",
    "steps": "Steps and assertions",
    "reply": "Reply",
}
FRONT_MATTER = re.compile(r"(\s*---[ \t]*\n.*?\n)---[ \t]*(?=\n|\Z)", re.DOTALL)


class ImportedStory(BaseModel):
    name: str
    outcome: Literal["created", "new_version", "unchanged"]
    version: int
    faults: list[Fault]


def write_skill(name: str, story: Story) -> str:
    # One section is always there, to tell a story from any other skill.
    content = {"triggers": [], **story.dump()}
    description = content.get("description", "")
    metadata = {"title": content["title"]} if "title" in content else {}
    # Other readers of skills expect one text as the description.
    if isinstance(description, dict):
        description, metadata["description_zh"] = description["en"], description["zh"]
    front = {"name": name, "description": description, **({"metadata": metadata} if metadata else {})}
    sections = [
        f"## {title}\n\n{write_section(key, content[key])}\n" for key, title in SECTIONS.items() if key in content
    ]
    return "\n".join([f"---\n{write_yaml(front)}---\n", f"# {name}\n", *sections])


def write_section(key: str, value: list[Any]) -> str:
    if key == "steps":
        return "\n".join(outline.write_steps(value))
    if key in ("triggers", "counter_samples"):
        return "\n".join(f"- {outline.write_sample(each)}" for each in value)
    text = write_yaml(value)
    fence = "`" + max(["``", *re.findall("`+", text)], key=len)
    return f"{fence}yaml\n{text}{fence}"


def read_skill(data: bytes) -> tuple[str, Story]:
    if not (encoding := encoding_of(data)):
        raise Problem(_("This file is not text in UTF-8, UTF-16 or GBK."))
    text = re.sub(r"\r\n?", "\n", storable(data.decode(encoding)).removeprefix("\ufeff"))
    found = FRONT_MATTER.match(text)
    front = mapping(parse_yaml(found[1])) if found else {}
    if not (found and front.get("name") is not None):
        raise Problem(_("A SKILL.md begins with its name and description, between two lines of ---."))
    metadata, description = mapping(front.get("metadata")), as_text(front.get("description"))
    content: Draft = {
        "title": metadata.get("title") or "",
        "description": {"zh": metadata["description_zh"], "en": description}
        if "description_zh" in metadata
        else description,
    }
    # Blank lines in its place keep the line numbers.
    body = "\n" * found[0].count("\n") + text[found.end() :]
    if not (sections := sections_of(body)):
        raise Problem(
            _("This skill is not a story: it has none of the sections %(names)s.") % {"names": section_names()}
        )
    return as_text(front["name"]), Story.read(
        content | {key: read_section(key, nodes) for key, nodes in sections.items()}
    )


def section_names() -> str:
    return commas(f"“{title}”" for title in SECTIONS.values())


def sections_of(body: str) -> "dict[str, list[SyntaxTreeNode]]":
    """What comes before the first section is the author's own. Later, nothing is passed over but comments and rules."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    keys = {title.lower(): key for key, title in SECTIONS.items()} | {"triggers": "triggers", "steps": "steps"}
    sections: dict[str, list[SyntaxTreeNode]] = {}
    nodes: list[SyntaxTreeNode] = []
    # Texts are taken as they were written, so their inline markup is not parsed.
    for node in SyntaxTreeNode(MarkdownIt("commonmark", {"maxNesting": 60}).disable("inline").parse(body)).children:
        if node.type == "heading" and node.tag == "h2":
            key = keys.get(" ".join(node.children[0].content.lower().split()))
            if not key or key in sections:
                raise outline.fault(
                    node, _("the sections are %(names)s, each at most once.") % {"names": section_names()}
                )
            nodes = sections[key] = []
        elif node.type != "hr" and not (node.type == "html_block" and node.content.lstrip().startswith("<!--")):
            nodes.append(node)
    return sections


def read_section(key: str, nodes: "list[SyntaxTreeNode]") -> Any:
    if key == "steps":
        return outline.read_steps(nodes)
    if key in ("triggers", "counter_samples"):
        return outline.read_samples(nodes)
    for node in nodes:
        if node.type != "fence" or node is not nodes[0]:
            raise outline.fault(node, _("this section holds one fenced block of YAML."))
    return (parse_yaml("\n" * ((nodes[0].map or (0, 0))[0] + 1) + nodes[0].content) if nodes else None) or []


def export(by: Member, story: StoredStory) -> HttpResponse:
    """The version in force, or else the latest."""
    audit.record(by, "story.export", story)
    response = HttpResponse(write_skill(story.name, story.definition), "text/markdown; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, "SKILL.md"))
    return response


def import_file(by: Member, file: IO[bytes]) -> ImportedStory:
    """As a draft: of a new story, or of the one that has its name."""
    if len(data := file.read(MAX_KILOBYTES * 1024 + 1)) > MAX_KILOBYTES * 1024:
        raise TooLarge(_("A SKILL.md can have at most %(limit)d KB.") % {"limit": MAX_KILOBYTES})
    name, definition = read_skill(data)
    with transaction.atomic():
        take_turns(by)
        story = StoredStory.objects.select_related("release").filter(name=name.strip()).first()
        before = story.release.latest_id if story else None
        if story:
            actions.save_version(by, story, definition, note=_("Imported"))
        else:
            story = actions.create_story(by, name, definition, note=_("Imported"))
    latest = story.release.latest
    assert latest
    return ImportedStory(
        name=story.name,
        outcome="created" if not before else "unchanged" if latest.id == before else "new_version",
        version=latest.number,
        faults=faults_of(definition),
    )
