from apps.knowledge.files.pdf import pdf_to_markdown
from tests.knowledge.files.makers import error_of, line, pdf, ruled, text_of

FULL = "广告计划的日预算用完之后系统会自动暂停投放"


def test_lines_are_joined_into_paragraphs_under_their_heading():
    page = [line("预算", 700, size=18), line(FULL, 670), line("直到次日。", 656), line("可以随时修改。", 642)]
    assert text_of("a.pdf", pdf(page)) == f"# 预算\n\n{FULL}直到次日。\n\n可以随时修改。"


def test_english_lines_are_joined_by_a_space_and_an_id_keeps_its_hyphen():
    lines = ["A campaign stops when its daily budget", "has been spent, as did the plan QUIET-", "FS02 today."]
    text = pdf_to_markdown(pdf([line(each, 700 - 14 * number) for number, each in enumerate(lines)]))
    assert text == "A campaign stops when its daily budget has been spent, as did the plan QUIET-FS02 today."


def test_items_of_a_list_stay_apart():
    page = [line(f"1.{FULL}", 700), line(f"2.{FULL}", 686), line("• 其他", 672)]
    assert pdf_to_markdown(pdf(page)) == f"1.{FULL}\n\n2.{FULL}\n\n- 其他"


def test_radicals_become_characters_and_nothing_else_changes():
    assert pdf_to_markdown(pdf([line("常⽤⻔店（元）10²", 700)])) == "常用门店（元）10²"


def test_text_printed_twice_for_bold_is_read_once():
    assert pdf_to_markdown(pdf([line("金额 100", 700), line("金额 100", 700, x=72.2)])) == "金额 100"


def test_a_paragraph_goes_on_past_a_page_number_and_a_running_header():
    pages = [
        [line("投放手册", 770), line(FULL, 114), line(FULL, 100), line("- 1 -", 30)],
        [line("投放手册", 770), line("直到次日。", 700), line("- 2 -", 30)],
    ]
    assert pdf_to_markdown(pdf(*pages)) == f"投放手册\n\n{FULL}{FULL}直到次日。"


def test_two_columns_are_read_one_after_the_other():
    page = [line(FULL, 700), line("左栏结束。", 686), line(FULL, 700, x=320), line("右栏结束。", 686, x=320)]
    assert pdf_to_markdown(pdf(page)) == f"{FULL}左栏结束。\n\n{FULL}右栏结束。"


def test_a_table_keeps_its_place_its_merged_cells_and_its_rows_on_the_next_page():
    first = [line("如下。", 700), *ruled([["等级", "金额"], ["高速", "4,755,785.11"], [None, "-2.1333"]], 680)]
    second = [line("完。", 600), *ruled([["等级", "金额"], ["一级", "007"]], 700)]
    rows = "| 等级 | 金额 |\n| --- | --- |\n| 高速 | 4,755,785.11 |\n| 高速 | -2.1333 |\n| 一级 | 007 |"
    assert pdf_to_markdown(pdf(first, second)) == f"如下。\n\n{rows}\n\n完。"


def test_a_table_without_rules_is_found_by_its_gaps():
    rows = [["Plan", "Bid", "Cap"], ["Quiet fan", "1.20", "300"]]
    page = [line(text, 700 - 14 * y, 72 + 100 * x) for y, row in enumerate(rows) for x, text in enumerate(row)]
    assert pdf_to_markdown(pdf(page)) == "| Plan | Bid | Cap |\n| --- | --- | --- |\n| Quiet fan | 1.20 | 300 |"


def test_a_scan_says_that_it_has_no_text_layer_even_with_page_numbers():
    assert "no text layer" in error_of("a.pdf", pdf(["0 0 600 800 re f", line("1", 30)]))


def test_a_pdf_with_a_password_says_so():
    lock = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
    assert "password" in error_of("a.pdf", pdf([line("秘密", 700)], trailer=lock))
