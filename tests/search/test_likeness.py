import json

from apps.search.likeness import similarities


def test_a_question_is_embedded_once_a_turn_and_a_passage_once_for_many(remote, shelf):
    made, memo, sentences = shelf({"g": "apples"}), {}, ("red apples", "blue sea")
    remote.asked.clear()
    made.search("apples", memo=memo)
    near, far = similarities(made.collection.embedder, "apples", sentences, memo)
    assert near > far
    near, far = similarities(made.collection.embedder, "sea", sentences, {})
    assert near < far
    assert [json.loads(each.body)["input"] for each in remote.asked] == [["apples"], [*sentences], ["sea"]]
