import json

from apps.core.text import width

CUP = "给保温杯写标题和卖点，316不锈钢，保温12小时，一键开盖，59元包邮"


def texts(answer, kind=None):
    assert answer["status"] == "success", answer.text
    return [line["text"] for line in answer["output"]["lines"] if kind in (None, line.get("kind"))]


def agents(answer):
    return [task["name"] for task in answer["tasks"] if task["type"] == "agent"]


def test_patterns_write_in_several_styles_and_say_so(ask):
    answer = ask(CUP)
    assert (len(texts(answer, "title")), len(texts(answer, "point"))) == (5, 3)
    assert len({line["style"] for line in answer["output"]["lines"]}) >= 4
    assert all("保温杯" in each and each in answer.text for each in texts(answer, "title"))
    assert "模板" in answer.text
    assert "不是法律意见" in answer.text


def test_follow_ups_shorten_renew_and_move_the_batch(ask):
    first = texts(ask(CUP))
    second = texts(ask("换一批"))
    assert not set(first) & set(second)
    third = texts(ask("再短一点"))
    assert max(map(len, third)) < max(map(len, second))
    google = ask("for Google")
    assert max(map(width, texts(google, "title"))) <= 30
    assert "counts as two" in google.text
    assert max(map(len, texts(ask("12字以内")))) <= 12
    assert ask("那千川呢？")["output"]["placement"] == "qianchuan"


def test_each_button_is_understood_in_both_languages(ask):
    for question in (CUP, "Write headlines for a desk lamp, dimmable, USB-C, folds flat"):
        for button in ask(question).clickable[:4]:
            assert agents(ask(button["ask"])) == ["copy"], button


def test_a_follow_up_needs_copy_before_it(ask):
    assert "copy" not in agents(ask("换一批"))


def test_missing_facts_are_asked_for_and_the_next_turn_gives_them(ask):
    assert ask("帮我写3个百度标题")["outputType"] == "clarification"
    answer = ask("瑜伽垫，加厚，防滑")
    assert (answer["output"]["placement"], len(texts(answer))) == ("baidu", 3)
    assert "a few facts" in ask("Write titles for a desk lamp").text
    assert any("Dimmable" in each for each in texts(ask("dimmable, USB-C")))


def test_another_question_is_not_taken_for_the_facts(shop, ask):
    assert ask("帮我写个文案", "昨天花费")["outputType"] == "table"
    assert "copy" not in agents(ask("帮我写个文案", "质量分是什么"))


def test_only_keywords_that_add_no_claim_are_used(shop, ask):
    answer = ask("给商品600100写标题，桑蚕丝，不包邮")
    assert (answer["output"]["product"], answer["output"]["keywords"]) == ("真丝衬衫", ["桑蚕丝衬衫"])
    assert any(each.startswith("桑蚕丝衬衫") for each in texts(answer))
    assert answer["output"]["placement"] == "wanxiangtai"
    assert "未经确认" in answer.text


def test_an_ambiguous_product_is_asked_about(shop, ask):
    assert sorted(ask("给阔腿裤写标题")["output"]["options"]) == ["加绒阔腿裤", "高腰阔腿裤"]
    assert ask("高腰阔腿裤")["output"]["product"] == "高腰阔腿裤"


def test_restricted_words_among_the_facts_are_left_out(ask):
    answer = ask("给最好的保温杯写标题，全网最低价，一键开盖")
    assert not any("最" in each for each in texts(answer))
    assert [each["words"] for each in answer["output"]["left_out"]] == ["最好", "全网最低价"]


def test_a_length_that_nothing_fits_is_said(ask):
    assert "fits that length" in ask("Write titles for a standing desk under 3 characters").text


def test_a_pasted_line_is_marked_and_held_to_the_facts_given_before(ask):
    answer = ask(CUP, "帮我看看这句有没有违禁词：最近銷量 第一的保温杯，保温24小时，包邮")
    flags = answer["output"]["lines"][0]["flags"]
    assert [(each["words"], each["articles"]) for each in flags] == [("銷量 第一", [9]), ("24小时", [11, 28])]
    marked = [span["text"] for span in answer.blocks("lines")[0]["items"][0]["spans"] if span["marked"]]
    assert marked == ["銷量 第一", "24小时"]
    assert "广受欢迎" in answer.text


def test_the_line_to_check_can_come_next(ask):
    assert ask("check my ad copy", "The best mug")["output"]["lines"][0]["flags"][0]["words"] == "best"


def test_a_models_lines_are_checked_and_patterns_make_up_the_number(ask, llm):
    lines = ["一键开盖的保温杯", "最好的保温杯", "保温杯保温24小时", "德国进口保温杯", "保温杯" * 30]
    llm.play("```json\n" + json.dumps([{"kind": "title", "style": "odd", "text": each} for each in lines] + [7]))
    answer = ask("给保温杯写2个标题，一键开盖，保温12小时")
    assert [each["by"] for each in answer["output"]["lines"]] == ["model", "patterns"]
    assert texts(answer)[0] == lines[0]
    assert "4 条" in answer.text
    assert len(llm.requests) == 1
    ask("换一批")
    assert lines[0] in llm.prompts[-1]


def test_patterns_take_over_from_a_model_that_fails(ask, llm):
    llm.play("Sorry, no.")
    for _turn in range(2):
        assert {each["by"] for each in ask(CUP)["output"]["lines"]} == {"patterns"}
