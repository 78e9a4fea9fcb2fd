CODE = """def run(arguments, context):
    return {"status": "late" if arguments["order_id"] == "1001" else "sent", "days": 3}
"""
TOOL = {
    "code": CODE,
    "parameters": {
        "type": "object",
        "properties": {"order_id": {"type": "string"}, "limit": {"type": "integer"}},
        "required": ["order_id"],
    },
    "output": {"type": "object", "properties": {"status": {"type": "string"}, "days": {"type": "integer"}}},
}
IS_LATE = {"left": {"$from": "order.status"}, "operator": "==", "right": "late"}
STORY = {
    "title": {"zh": "订单进度", "en": "Order progress"},
    "description": "Says where an order is.",
    "triggers": ["Where is order 1001?", "订单{order_id}到哪了"],
    "counter_samples": ["Cancel order 1001"],
    "slots": [{"name": "order_id", "pattern": r"\d{4}"}],
    "steps": [
        {"type": "call", "id": "order", "tool": "get_order", "arguments": {"order_id": {"$from": "order_id"}}},
        {
            "type": "branch",
            "test": IS_LATE,
            "then": [
                {
                    "type": "assert",
                    "test": {"left": {"$from": "order.days"}, "operator": "<", "right": 30},
                    "message": "It is lost.",
                }
            ],
        },
    ],
    "reply": [{"type": "text", "text": "Order {order_id} is {order.status}."}, {"type": "card", "step": "order"}],
}
