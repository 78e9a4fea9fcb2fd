"""Uploaded files as Markdown."""

from apps.knowledge.files.reading import MAX_BYTES, Read, check, html_to_markdown, read_file

__all__ = ["MAX_BYTES", "Read", "check", "html_to_markdown", "read_file"]
