"""Takes code out of the coder's answer, and constraints out of the reviewer's, however they are wrapped."""

import ast
import re
from textwrap import dedent

from apps.core.text import storable

CONSTRAINTS, CONSTRAINT_LENGTH = 8, 500
# A fence that is never closed runs to the end.
FENCE = re.compile(r"(`{3,}|~{3,})[ \t]*([\w+-]*)[ \t]*\n(.*?)(?:\1[`~]*[ \t]*$|\Z)", re.DOTALL | re.MULTILINE)
DEFINES = re.compile(r"^[ \t]*def transform\s*\(", re.MULTILINE)
BEGINS = re.compile(r"^[ \t]*(?:def \w|import \w|from \w+ import |[A-Za-z_]\w* = )", re.MULTILINE)
MARKER = re.compile(
    r"^(?:[-*+>]\s+|[•·–]\s*|\d{1,2}[.)](?!\d)\s*|\d{1,2}[、）]|[(（]\d{1,2}[)）]|(?i:constraint|约束)\s*\d*[:：])+"
)
INLINE = re.compile(r"`+([^`]*)`+")
# A subscript, a call, an assignment or a comparison. A field's name or path is none of these.
CODE = re.compile(r"""[\w\])]\[|\w\(|[=!<>]=|\w\s*=\s*\S|\b(?:lambda|def|return|if|for)\b""", re.ASCII)
EXPRESSION = re.compile(r"""[A-Za-z_][\w.]*(?:(?:\[[^\]\n]*\]|\((?!s\))[^()\n]*\))+(?:\.\w+)*)+""", re.ASCII)
KEY = re.compile(r"""["']([^"']+)["']""")
PROSE = ("", "text", "txt", "markdown", "md", "plaintext")
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def code_in(answer: str) -> str:
    """The last `transform`, after the helpers that other fences define for it. Blank if there is none."""
    text = storable(answer).replace("\r\n", "\n")
    blocks = [dedent(found[3]).strip("\n") for found in FENCE.finditer(text)]
    if not (transforms := [block for block in blocks if DEFINES.search(block)]):
        return unfenced(text)
    main = next((block for block in reversed(transforms) if parsed(block)), transforms[-1])
    helpers = [block for block in blocks if block not in transforms and helps(block, main)]
    return "\n\n\n".join([*helpers, main.rstrip()]) + "\n"


def unfenced(text: str) -> str:
    if not (defined := DEFINES.search(text)) or not (first := BEGINS.search(text)):
        return ""
    head = text[first.start() : defined.start()]
    indent = len(defined[0]) - len(defined[0].lstrip())
    signature, *rest = text[defined.start() :].split("\n")
    ends = [place for place, line in enumerate(rest) if line[: indent + 1].strip()]
    # Whatever follows the code is prose, which does not parse.
    for start in (head, ""):
        for end in (len(rest), *reversed(ends[:20])):
            if parsed(code := dedent(start + "\n".join([signature, *rest[:end]])).rstrip() + "\n"):
                return code
    return dedent(text[defined.start() :]).rstrip() + "\n"


def parsed(code: str) -> ast.Module | None:
    try:
        return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def helps(block: str, main: str) -> bool:
    """It only defines things, and `main` needs them. A fence that tries the function out does not count."""
    if not (tree := parsed(block)) or not tree.body or "transform(" in block:
        return False
    if not all(isinstance(node, (*DEFINITIONS, ast.Assign)) for node in tree.body):
        return False
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id.isupper()}
    return any(isinstance(node, DEFINITIONS) for node in tree.body) or any(name in main for name in names)


def constraints_in(answer: str) -> list[str]:
    """One for each line of words. Code is taken out, since the coder must not see any."""
    text = storable(answer).replace("\r\n", "\n")
    # Some models put the list itself in a fence.
    text = FENCE.sub(lambda found: found[3] if found[2].lower() in PROSE and not is_code(found[3]) else "\n", text)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    # Around a list, the other lines are only greetings and explanation.
    items = [MARKER.sub("", line).strip() for line in lines if MARKER.match(line)] or lines
    worded = (in_words(item) for item in items if not item.startswith("#") and not is_code(item))
    kept = [each[:CONSTRAINT_LENGTH] for each in worded if re.search(r"\w\w", each) and not each.endswith((":", "："))]
    return list(dict.fromkeys(kept))[:CONSTRAINTS]


def is_code(text: str) -> bool:
    text = dedent(text).strip().strip("`")
    if DEFINES.search(text) or re.fullmatch(r"(?:else|try|finally|(?:if|elif|for|while|def|except)\b.*):", text):
        return True
    # A Chinese sentence without punctuation parses too, as one name.
    return bool(parsed(text) and (CODE.search(text) or text.startswith(("import ", "from ", "{", "["))))


def in_words(line: str) -> str:
    line = INLINE.sub(lambda found: named(found[1]) if CODE.search(found[1]) else found[1], line)
    return " ".join(EXPRESSION.sub(lambda found: named(found[0]), line).replace("**", "").split())


def named(code: str) -> str:
    """Of a piece of code only the field that it reads is kept."""
    if keys := KEY.findall(code):
        return f"“{keys[-1]}”"
    found = re.fullmatch(r"(\w+)(?:\[-?\d+\])+", code)
    return f"“{found[1]}”" if found else "…"
