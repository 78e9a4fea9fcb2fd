from apps.tools.openapi.document import Document


def read_document(data: bytes, base_url: str = "", source_url: str = "") -> Document:
    raise NotImplementedError
