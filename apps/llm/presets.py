"""What to fill in for the usual providers. Prices change too often to ship."""

from dataclasses import dataclass

from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    base_url: str
    # Blank where it depends on the account, or on what the server has loaded.
    model: str
    hint: str


def presets() -> list[Preset]:
    private = _("A private address must be listed in ADSTEWARD_ALLOW_HOSTS.")
    return [
        Preset(
            "qwen",
            "Qwen",
            "https://dashscope.aliyuncs.com/compatible-mode/v1",
            "qwen-plus",
            _("Use a key from Alibaba Cloud Model Studio. For Singapore, the host is dashscope-intl.aliyuncs.com."),
        ),
        Preset(
            "deepseek",
            "DeepSeek",
            "https://api.deepseek.com",
            "deepseek-flash",
            _("Use a key from the DeepSeek platform."),
        ),
        Preset(
            "doubao",
            "Doubao",
            "https://ark.cn-beijing.volces.com/api/v3",
            "",
            _("Use a key from Volcengine Ark, and the ID of a model enabled there or of an endpoint (ep-…)."),
        ),
        Preset(
            "openai",
            "OpenAI",
            "https://api.openai.com/v1",
            "",
            _("Use a key from the OpenAI platform, and a model that serves chat completions."),
        ),
        Preset(
            "ollama",
            "Ollama",
            "http://localhost:11434/v1",
            "",
            _("It needs no key. Name a model from “ollama list” that can call tools.") + f" {private}",
        ),
        Preset(
            "vllm",
            "vLLM",
            "http://localhost:8000/v1",
            "",
            _("Start it with --enable-auto-tool-choice and the model's --tool-call-parser.") + f" {private}",
        ),
    ]
