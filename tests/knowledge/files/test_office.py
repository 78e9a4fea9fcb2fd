from apps.knowledge.files.office import docx_to_markdown
from tests.knowledge.files.makers import cell, docx, paragraph, slides, table, text_of


def test_a_docx_keeps_its_headings_and_loses_its_table_of_contents():
    data = docx(paragraph("预算 3", "T1"), paragraph("预算", "H1"), paragraph("# 1 是 plan_id &lt;b&gt;"))
    assert text_of("a.docx", data) == "# 预算\n\n\\# 1 是 plan_id \\<b>"


def test_merged_cells_of_a_docx_are_in_each_row_and_a_header_of_two_rows_is_one():
    start, goes_on, wide = '<w:vMerge w:val="restart"/>', "<w:vMerge/>", '<w:gridSpan w:val="2"/>'
    rows = [
        [cell("渠道", start), cell("出价", wide)],
        [cell("", goes_on), "最低", "最高"],
        [cell("搜索", start), "1", "1"],
        [cell("", goes_on), cell("面议", wide)],
    ]
    assert docx_to_markdown(docx(table(*rows))).split("\n") == [
        "| 渠道 | 出价 最低 | 出价 最高 |",
        "| --- | --- | --- |",
        "| 搜索 | 1 | 1 |",
        "| 搜索 | 面议 | 面议 |",
    ]


def test_a_nested_table_loses_no_cell():
    inner = table(["甲", "乙"], ["丙", "丁"])
    text = docx_to_markdown(docx(table(["名称", "明细"], ["套餐", paragraph("包含") + inner])))
    assert text == "| 名称 | 明细 |\n| --- | --- |\n| 套餐 | 包含<br>甲; 乙<br>丙; 丁 |"


def test_a_slide_has_its_title_first_then_its_text_table_and_notes():
    rows = "| 渠道 | 出价 |\n| --- | --- |\n| 搜索 | 1.2 |\n| 搜索 | a\\|b |"
    assert text_of("a.pptx", slides()) == f"# 出价\n\n内部资料\n\n{rows}\n\n先讲搜索。"
