import json
from collections.abc import Mapping

from pydantic import JsonValue

from apps.configuration.settings import Settings
from apps.llm.context.situation import Situation
from apps.llm.messages import Message, Prompt
from apps.llm.prompts import text_of
from apps.traces.recorder import Recorder


def policy_prompt(settings: Settings, situation: Situation, recorder: Recorder) -> Prompt:
    messages: list[Message] = [
        {"role": "system", "content": text_of(situation.prompt, settings)},
        {"role": "user", "content": f"{json.dumps(situation.facts, ensure_ascii=False)}\n{situation.question}"},
    ]
    for each in situation.observations:
        call = {
            "id": each.call.id,
            "type": "function",
            "function": {"name": each.call.name, "arguments": each.call.arguments},
        }
        content = each.error or json.dumps(each.output, ensure_ascii=False)[:3000]
        messages += [{"role": "assistant", "content": "", "tool_calls": [call]}]
        messages += [{"role": "tool", "tool_call_id": each.call.id, "content": content}]
    tools = [
        {
            "type": "function",
            "function": {"name": each.name, "description": each.description, "parameters": each.parameters},
        }
        for each in situation.offers
    ]
    return Prompt(
        messages, tools, shown={each.variable: each.output for each in situation.observations if each.variable}
    )


def task_prompt(settings: Settings, name: str, material: Mapping[str, JsonValue]) -> Prompt:
    """For one question and one answer: the named prompt, and the material as data, within the budget."""
    data = json.dumps(material, ensure_ascii=False)
    return Prompt([{"role": "system", "content": text_of(name, settings)}, {"role": "user", "content": data}])
