import io
import struct
import sys
import zipfile
import zlib
from datetime import date

import pytest
from openpyxl.styles import Font

from apps.core.errors import Problem, TooLarge
from apps.core.tables import MAX_BYTES, archives, cell_text, check_size, read_tables
from tests.core.files import xls, xlsx, zipped

ROWS = [["名称", "金额"], ["春装, 𠮷", "1047924.38"], ["Café", "007"]]


def read(data, name="a.csv"):
    tables = read_tables(name, io.BytesIO(data))
    return {table.name: [list(map(cell_text, row)) for row in table.rows] for table in tables}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(("delimiter", "newline"), [(",", "\n"), ("\t", "\r\n"), (";", "\r"), (", ", "\n")])
def test_text_reads_the_same_however_it_is_saved(encoding, delimiter, newline):
    text = newline.join(delimiter.join(f'"{cell}"' for cell in row) for row in ROWS)
    assert read(text.encode(encoding)) == {"a.csv": ROWS}


def test_chinese_far_down_a_file_of_ascii_is_decoded():
    assert read(("a,1\n" * 50_000 + "春装,2\n").encode("gbk"))["a.csv"][-1] == ["春装", "2"]


def test_decimal_commas_are_not_taken_for_delimiters():
    assert read(b"a;b;c\n1,5;2,5;3,5\n1,5;2,5;3,5\n")["a.csv"][1] == ["1,5", "2,5", "3,5"]


def test_excels_hint_names_the_delimiter():
    assert read(b"sep=|\na,x|b\n")["a.csv"][1] == ["a,x", "b"]


def test_cells_lose_their_guards_and_nul():
    assert read(b'="00123",a\0b\n')["a.csv"] == [["00123", "ab"]]


@pytest.mark.parametrize(
    "data", [xlsx({"s": ROWS}), xls(ROWS), "\n".join(map("\t".join, ROWS)).encode()], ids=["xlsx", "xls", "text"]
)
def test_the_content_decides_the_format_not_the_name(data):
    assert read(data, "a.xls") == {"a.xls": ROWS}


def test_every_sheet_is_read_with_its_merged_values():
    rows = [["Spring", 1047924.38, date(2026, 5, 1)], [None, 2, None]]
    tables = read(xlsx({"one": rows, "two": rows}, lambda sheet: sheet.merge_cells("A1:A2")), "a.xlsx")
    expected = [["Spring", "1047924.38", "2026-05-01"], ["Spring", "2", ""]]
    assert tables == {"a.xlsx › one": expected, "a.xlsx › two": expected}


def test_a_sheet_left_unread_does_not_spill_into_the_next():
    tables = read_tables("a.xlsx", io.BytesIO(xlsx({"one": [["a"]], "two": [["b"]]})))
    next(tables)
    assert list(next(tables).rows) == [["b"]]
    tables.close()


def test_a_styled_empty_cell_far_away_adds_nothing():
    data = xlsx({"s": ROWS}, lambda sheet: setattr(sheet["XFD5000"], "font", Font(bold=True)))
    assert read(data) == {"a.csv": ROWS}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_value_in_the_last_cell_of_a_sheet_is_an_error_not_a_crash():
    with pytest.raises(Problem, match="far outside"):
        read(xlsx({"s": ROWS}, lambda sheet: sheet.cell(1_048_576, 16_384, "x")))


def test_a_workbooks_errors_and_long_numbers_are_kept():
    with zipfile.ZipFile(io.BytesIO(xlsx({"s": [[], [None, "#REF!", 4242]]}))) as book:
        parts = {name: book.read(name).replace(b">4242<", b">123456789012345678<") for name in book.namelist()}
    assert read(zipped(parts))["a.csv"][1] == ["", "#REF!", "123456789012345678"]


def test_a_zip_gives_its_files_without_litter():
    members = {"d/": "", "d/a.csv": "a,b", "__MACOSX/d/._a.csv": b"\xff", ".DS_Store": b"\xff", "logo.png": b"\xff"}
    tables = read(zipped(members | {"in.zip": zipped({"b.xlsx": xlsx({"s": ROWS})})}), "z.zip")
    assert tables == {"z.zip › d/a.csv": [["a", "b"]], "z.zip › in.zip › b.xlsx": ROWS, "z.zip › logo.png": []}


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_in_a_zip_are_decoded(encoding):
    raw = "计划报表".encode(encoding)
    data = zipped({"x" * len(raw) + ".csv": "a,b"}).replace(b"x" * len(raw), raw)
    assert list(read(data, "z.zip")) == ["z.zip › 计划报表.csv"]


def test_a_file_past_200_mb_is_refused(tmp_path):
    with (tmp_path / "a.csv").open("w+b") as file:
        file.truncate(MAX_BYTES)
        check_size("a.csv", file)
        file.truncate(MAX_BYTES + 1)
        with pytest.raises(TooLarge, match="200 MB"):
            check_size("a.csv", file)


def understated(members):
    """The last member claims one byte, with a checksum to match."""
    data = bytearray(zipped(members))
    entry = data.rindex(b"PK\x01\x02")
    struct.pack_into("<I", data, entry + 16, zlib.crc32(b"0"))
    struct.pack_into("<I", data, entry + 24, 1)
    return bytes(data)


BIG = "0" * 3_000_000
BOMBS = {
    "one file": zipped({"a.csv": BIG}),
    "many files": zipped({f"{number}.csv": BIG[:400_000] for number in range(3)}),
    "nested": zipped({"in.zip": zipped({"a.csv": BIG})}),
    "office": zipped({"[Content_Types].xml": "", "word/document.xml": BIG}),
    "understated": understated({"[Content_Types].xml": "", "xl/sharedStrings.xml": BIG}),
    "too deep": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.csv": ""})})})}),
    "too many": zipped({f"{number}.csv": "" for number in range(archives.MAX_FILES + 1)}),
}


@pytest.mark.parametrize("kind", BOMBS)
def test_what_unpacks_past_a_limit_is_refused(kind, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", archives.MEGABYTE)
    with pytest.raises(TooLarge):
        check_size("z.zip", io.BytesIO(BOMBS[kind]))


def test_checking_the_size_leaves_the_file_at_its_start():
    file = io.BytesIO(zipped({"a.csv": "a,b"}))
    check_size("z.zip", file)
    assert file.tell() == 0


def locked():
    data = bytearray(zipped({"a.csv": "a,b"}))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


UNREADABLE = {
    "damaged or incomplete": zipped({"a.csv": "a,b"})[:-30],
    "password": locked(),
    "ordinary ZIP": zipped({"a.csv": "a,b"}, zipfile.ZIP_BZIP2),
    "cannot be read as a workbook": xls(ROWS)[:700],
    "UTF-8, UTF-16 or GBK": b"\x89PNG\xff\xff\xff",
    "web page": b"<html><table>",
    "not closed": b'a,"b\n' + b"c,d\n" * 50_000,
    "line too long": b"," * 2_000_000,
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_names_the_cause(cause):
    with pytest.raises(Problem, match=cause):
        read(UNREADABLE[cause])
