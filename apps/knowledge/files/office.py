"""Word and PowerPoint files, by markitdown's converters with our own tables."""

import io
import re
from typing import Any
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from markitdown import DocumentConverterResult, StreamInfo
from markitdown.converters import DocxConverter, HtmlConverter, PptxConverter

from apps.knowledge.files.literals import literal
from apps.knowledge.files.pages import fragment_to_markdown
from apps.knowledge.pipeline.tables import Again, write_table

BODY = "word/document.xml"
STYLES = "\n".join(["p[style-name='Title'] => h1:fresh", *(f"p[style-name='toc {n}'] => !" for n in range(1, 10))])


class Html(HtmlConverter):
    def convert_string(self, html_content: str, **_options: Any) -> DocumentConverterResult:
        return DocumentConverterResult(fragment_to_markdown(re.sub(r'src="data:[^"]*"', "", html_content)))


class Slides(PptxConverter):
    def _convert_table_to_markdown(self, table: Any, **_options: Any) -> str:
        grid = [[literal(cell.text.replace("\v", "\n").strip()) for cell in row.cells] for row in table.rows]
        for top, row in enumerate(table.rows):
            for left, cell in enumerate(row.cells):
                text = grid[top][left]
                for covered in grid[top : top + cell.span_height] if cell.is_merge_origin else []:
                    covered[left : left + cell.span_width] = [text, *[Again(text)] * (cell.span_width - 1)]
        return f"\n{write_table(grid)}\n\n"

    def _convert_picture_to_markdown(self, shape: Any, **_options: Any) -> str:
        return ""

    def _convert_chart_to_markdown(self, chart: Any) -> str:
        return f"{super()._convert_chart_to_markdown(chart) or ''}\n\n"  # type: ignore[no-untyped-call]


def docx_to_markdown(data: bytes) -> str:
    # markitdown makes what it can of broken XML, and would drop the rest without a word.
    archive = ZipFile(io.BytesIO(data))
    if BODY in archive.namelist():
        ParserCreate().Parse(archive.read(BODY), True)
    converter = DocxConverter()  # type: ignore[no-untyped-call]
    converter._html_converter = Html()
    return converter.convert(io.BytesIO(data), StreamInfo(), style_map=STYLES).markdown


def pptx_to_markdown(data: bytes) -> str:
    text = Slides().convert(io.BytesIO(data), StreamInfo()).markdown  # type: ignore[no-untyped-call]
    slides = []
    for slide in re.split(r"<!-- Slide number: \d+ -->", text.replace("\n### Notes:\n", "\n")):
        # Shapes come from top to bottom, and a title is not always the topmost.
        title = re.search(r"^# .*", slide, re.MULTILINE)
        body = slide.replace(title[0], "", 1) if title else slide
        slides += [title[0].replace("\v", " ") if title else "", body.replace("\v", "\n").strip()]
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(slides)).strip()
