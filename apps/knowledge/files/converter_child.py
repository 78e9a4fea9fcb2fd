"""What a `Child` runs to convert documents, one after another."""

from collections.abc import Iterator


def answer(request: tuple[str, bytes]) -> Iterator[tuple[str, str] | None]:
    """The title and the Markdown, or None if it needs a password. Any other failure ends the process."""
    kind, data = request
    if kind == "html":
        from apps.knowledge.files.pages import page_to_markdown

        yield page_to_markdown(data.decode())
    elif kind == "pdf":
        yield pdf(data)
    else:
        from apps.knowledge.files.office import docx_to_markdown, pptx_to_markdown

        yield "", docx_to_markdown(data) if kind == "docx" else pptx_to_markdown(data)


def pdf(data: bytes) -> tuple[str, str] | None:
    from pdfminer.pdfdocument import PDFEncryptionError
    from pdfplumber.utils.exceptions import PdfminerException

    from apps.knowledge.files.pdf import pdf_to_markdown

    try:
        return "", pdf_to_markdown(data)
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            return None
        raise
