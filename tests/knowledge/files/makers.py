"""Documents as programs save them, made in memory."""

import pptx
from pptx.util import Inches

from apps.knowledge.files import read_file
from tests.core.files import saved, zipped

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def text_of(name, data):
    [read] = read_file(name, data.encode() if isinstance(data, str) else data)
    assert not read.error
    return read.text


def error_of(name, data):
    [read] = read_file(name, data)
    assert (read.key, read.text) == (name, "")
    return read.error


def docx(*body):
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{label}"/></w:style>'
        for name, label in [("H1", "heading 1"), ("T1", "toc 1")]
    )
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
            "word/styles.xml": f'<w:styles xmlns:w="{WORD}">{styles}</w:styles>',
            "word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{"".join(body)}</w:body></w:document>',
        }
    )


def paragraph(text, style=""):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}<w:r><w:t>{text}</w:t></w:r></w:p>"


def cell(content, merge=""):
    return f"<w:tc><w:tcPr>{merge}</w:tcPr>{content if content.startswith('<') else paragraph(content)}</w:tc>"


def table(*rows):
    cells = ("".join(each if each.startswith("<w:tc>") else cell(each) for each in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def slides():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "出价"
    slide.shapes.add_textbox(0, 0, Inches(2), Inches(1)).text = "内部资料"
    grid = slide.shapes.add_table(3, 2, 0, Inches(3), Inches(4), Inches(2)).table
    for top, row in enumerate([["渠道", "出价"], ["搜索", "1.2"], ["", "a|b"]]):
        for left, text in enumerate(row):
            grid.cell(top, left).text = text
    grid.cell(1, 0).merge(grid.cell(2, 0))
    slide.notes_slide.notes_text_frame.text = "先讲搜索。"
    return saved(deck)


def line(text, y, x=72, size=10):
    """Text in a font where a Chinese character is as wide as it is high, and a Latin one half that."""
    return f"BT /F {size} Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET"


def rule(x0, y0, x1, y1):
    return f"{x0} {y0} m {x1} {y1} l S"


def ruled(rows, top):
    """A table of cells 100 by 20. None continues the cell above."""
    right, bottom = 72 + 100 * len(rows[0]), top - 20 * len(rows)
    marks = [rule(x, top, x, bottom) for x in range(72, right + 1, 100)] + [rule(72, bottom, right, bottom)]
    for number, row in enumerate(rows):
        y = top - 20 * number
        for x, text in zip(range(72, right, 100), row, strict=True):
            marks += [] if text is None else [rule(x, y, x + 100, y), line(text, y - 14, x + 4)]
    return marks


def pdf(*pages, trailer=""):
    font = (
        "<< /Type /Font /Subtype /Type0 /BaseFont /Song /Encoding /Identity-H /ToUnicode /Identity-H /DescendantFonts "
        "[<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Song /DW 1000 /W [32 126 500] /FontDescriptor "
        "<< /FontBBox [0 0 1000 1000] >> /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) >> >>] >>"
    )
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>", font]
    for content in map("\n".join, pages):
        objects.append(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> "
            f"/Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    body, places = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    ending = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n0000000000 65535 f \n{places}{ending}".encode()
