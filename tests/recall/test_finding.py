from apps.tools.recall.finding import recall


def test_a_copy_of_a_sample_with_another_id_is_clear(make, operator):
    make("track", description="查询物流", positive=["订单A1001到哪了"])
    assert recall(operator, "订单B77到哪了").clear
