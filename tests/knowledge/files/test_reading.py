import struct
import sys
import warnings
import zipfile
from contextlib import closing
from io import BytesIO

import psutil
import pytest
from django.utils import translation

from apps.core.errors import Problem, TooLarge
from apps.core.tables import archives
from apps.core.tables.child import Child, Died
from apps.knowledge.files import MAX_BYTES, Read, check, read_file, reading
from tests.core.files import xlsx, zipped
from tests.knowledge.files.makers import docx, error_of, line, paragraph, pdf, text_of

PDF = pdf([line("预算用完会暂停。", 700)])
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


def test_a_name_and_size_are_checked_before_any_reading():
    check("手册.PDF", MAX_BYTES)
    with pytest.raises(TooLarge, match="50 MB"):
        check("a.pdf", MAX_BYTES + 1)
    for name, cause in {"a.exe": "Upload PDF", "pdf": "Upload PDF", "a.doc": "Save it as DOCX"}.items():
        with pytest.raises(Problem, match=cause):
            check(name, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_text_is_decoded_and_loses_its_nul_and_indents(encoding):
    assert text_of("a.txt", "    第一\0段。\r\n第二段。\r\n".encode(encoding)) == "第一段。\n第二段。"


@pytest.mark.parametrize(
    ("source", "title", "text"),
    [
        ('---\ntitle: "退款"\ntags:\n  - a\n---\n正文', "退款", "正文"),
        ("# 退款\n正文", "退款", "# 退款\n正文"),
        ("# 一\n# 二\n正文", "手册", "# 一\n# 二\n正文"),
        ("---\n正文\n---\n", "手册", "---\n正文\n---"),
    ],
)
def test_markdown_names_its_own_title(source, title, text):
    assert list(read_file("手册.md", source.encode())) == [Read("手册.md", title, text)]


def test_the_content_decides_the_kind():
    assert text_of("a.docx", PDF) == "预算用完会暂停。"
    assert text_of("a.zip", docx(paragraph("正文"))) == "正文"


UNREADABLE = [
    ("empty.pdf", b"", "no text"),
    ("blank.txt", b" \n\0\n", "no text"),
    ("blank.csv", b",,\n,,\n", "no text"),
    ("blank.xlsx", xlsx({"s": []}), "no text"),
    ("blank.html", b"<html><script>app()</script></html>", "no text"),
    ("empty.zip", zipped({".DS_Store": "x"}), "no text"),
    ("cut.pdf", PDF[:200], "damaged"),
    ("cut.docx", docx(paragraph("正文"))[:-40], "damaged"),
    ("broken.docx", docx("<w:p>"), "damaged"),
    ("login.pdf", b"<html>Please log in</html>", "damaged"),
    ("locked.docx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
    ("old.docx", COMPOUND + "WordDocument".encode("utf-16-le"), "old Office format"),
    ("open.docx", zipped({"META-INF/manifest.xml": "", "content.xml": ""}), "Upload PDF"),
    ("picture.txt", b"\x89PNG\r\n\x1a\n\xff\xff\xff", "not text"),
    ("program.md", bytes(range(1, 9)) * 50, "not text"),
]


@pytest.mark.parametrize(("name", "data", "cause"), UNREADABLE, ids=[case[0] for case in UNREADABLE])
def test_an_unreadable_file_is_named_with_the_cause(name, data, cause):
    error = error_of(name, data)
    assert name in error
    assert cause in error


def test_errors_are_in_the_readers_language():
    with translation.override("zh-hans"):
        assert "扫描件" in error_of("a.pdf", pdf([""]))


def spoiled(data, name, offset, form, value):
    """With one field of a member's entry in the directory overwritten."""
    data = bytearray(data)
    struct.pack_into(form, data, data.rindex(name.encode()) - 46 + offset, value)
    return bytes(data)


def test_no_bad_member_of_a_zip_stops_the_rest():
    members = dict.fromkeys(["b-locked.txt", "c-checksum.txt", "d-huge.txt"], "text") | {
        "a.pdf": PDF[:200],
        "e.png": b"\x89PNG",
        "f.zip": zipped({"a.txt": "text"})[:-30],
        "g.docx": spoiled(docx(paragraph("炸弹")), "word/document.xml", 24, "<I", 2**31),
        "h-understated.txt": "text" * 1000,
        "z/手册.pdf": PDF,
        "z/in.zip": zipped({"b.md": "# 乙\n正文", "__MACOSX/._b.md": b"\xff"}),
    }
    data = spoiled(zipped(members), "b-locked.txt", 8, "<H", 1)
    data = spoiled(spoiled(data, "c-checksum.txt", 16, "<I", 0), "d-huge.txt", 24, "<I", 2**31)
    *bad, inner, last = read_file("x.zip", spoiled(data, "h-understated.txt", 24, "<I", 1))
    causes = ["damaged", "password", "damaged", "50 MB", "Upload PDF", "damaged", "200 MB", "damaged"]
    for read, cause in zip(bad, causes, strict=True):
        assert read.error.startswith(read.key)
        assert cause in read.error
    assert inner == Read("x.zip/z/in.zip/b.md", "乙", "# 乙\n正文")
    assert last == Read("x.zip/z/手册.pdf", "手册", "预算用完会暂停。")


def test_two_members_of_one_name_get_two_keys():
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings(action="ignore"):
        archive.writestr("a.txt", "one")
        archive.writestr("a.txt", "two")
    reads = read_file("x.zip", buffer.getvalue())
    assert {read.key: read.text for read in reads} == {"x.zip/a.txt": "one", "x.zip/a.txt (2)": "two"}


BIG = "0" * 600_000
BOMBS = {
    "a.zip": zipped({"a.txt": BIG, "b.txt": BIG}),
    "a.docx": docx(paragraph(BIG * 2)),
    "understated.docx": spoiled(docx(paragraph(BIG * 2)), "word/document.xml", 24, "<I", 1),
}


@pytest.mark.parametrize("name", BOMBS)
def test_what_unpacks_past_the_limit_is_refused(name, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", archives.MEGABYTE)
    assert "larger than 1 MB" in error_of(name, BOMBS[name])


def parsers():
    running = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in running if child.cmdline()[-1].endswith("_child.py")]


def test_a_parser_past_its_time_is_ended_and_the_rest_are_read(monkeypatch):
    monkeypatch.setattr(reading, "MAX_SECONDS", 0.05)
    reads = read_file("x.zip", zipped({"a.pdf": pdf([line("慢", 700)] * 50_000), "b.pdf": PDF}))
    assert "took too long" in next(reads).error
    assert not parsers()
    monkeypatch.undo()
    assert next(reads).text == "预算用完会暂停。"
    assert parsers()
    reads.close()
    assert not parsers()


def test_a_workbook_has_the_same_time_limit(monkeypatch):
    monkeypatch.setattr(reading, "MAX_SECONDS", 0.0001)
    assert "took too long" in error_of("a.xlsx", xlsx({"s": [[number] for number in range(2000)]}))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
@pytest.mark.parametrize(("work", "seconds"), [("sum(range(10**15))", 0.1), ("len(bytes(2**31))", 0)])
def test_a_child_dies_inside_native_code_and_when_it_wants_too_much_memory(work, seconds, tmp_path):
    (tmp_path / "program.py").write_text(f"def answer(request):\n    print('noise')\n    yield 1\n    yield {work}")
    with closing(Child(tmp_path / "program.py")) as child:
        child.ask(None, seconds)
        assert child.receive() == 1
        with pytest.raises(Died) as death:
            child.receive()
    assert death.value.out_of_time == bool(seconds)
