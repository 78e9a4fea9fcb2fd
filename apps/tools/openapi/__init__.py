"""OpenAPI 2.0, 3.0 and 3.1, read into definitions of HTTP tools. Nothing here touches the database or the network."""

from apps.tools.openapi.document import Document, Operation, Skipped
from apps.tools.openapi.reading import read_document

__all__ = ["Document", "Operation", "Skipped", "read_document"]
