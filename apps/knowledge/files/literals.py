import re

TAG = re.compile(r"<(?=!--|/?[A-Za-z][^<>]{0,200}>)")
BLOCK_MARK = re.compile(r"^( {0,3})(?=#{1,6}\s|```|~~~)", re.MULTILINE)


def literal(text: str) -> str:
    """Text that Markdown will not take for a tag, a heading or code. Escapes show in quotations, so they are few."""
    return BLOCK_MARK.sub(r"\1\\", TAG.sub(r"\\<", text))
