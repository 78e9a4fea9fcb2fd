"""Turns a BERT-family model's safetensors into a CTranslate2 model in int8, with no need for PyTorch."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

WEIGHTS = "model.safetensors"
NEEDED = ("config.json", "tokenizer.json", WEIGHTS)
# What sentence-transformers adds.
OPTIONAL = ("modules.json", "sentence_bert_config.json", "config_sentence_transformers.json", "1_Pooling/config.json")

MOST_TOKENS = 512
# An x86 processor without VNNI sums two products of a weight and an unsigned byte in 16 bits, and saturates silently.
# With weights of up to 127, as CTranslate2's own converter makes them, its vectors are wrong. 2 × 255 × 64 fits.
LARGEST_FACTOR = 64
ACTIVATIONS = {"gelu": "GELU", "gelu_new": "GELUTanh", "relu": "RELU"}
# These number their positions from after the padding token's id.
ROBERTAS = {"roberta", "xlm-roberta", "camembert"}
FAMILY = {"bert", "distilbert", *ROBERTAS}
DISTILBERT_SETTINGS = {"n_layers": "num_hidden_layers", "n_heads": "num_attention_heads", "activation": "hidden_act"}
# Parts of weights' names, and what BERT calls them today.
RENAMED = {
    "transformer.layer": "encoder.layer",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
    ".gamma": ".weight",
    ".beta": ".bias",
}


class Unusable(Exception):
    """A model that trying again will not mend."""


@dataclass(frozen=True)
class Recipe:
    """How a converted model is used."""

    tokens: int
    pooling: str
    lower_case: bool
    query_prefix: str
    text_prefix: str

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / "recipe.json").read_text()))


def recipe_of(source: Path) -> Recipe:
    """It reads only the small files, so an unsupported model is refused before its weights are fetched."""
    config = _config(source)
    if config.get("model_type") not in FAMILY or config.get("position_embedding_type", "absolute") != "absolute":
        raise Unusable(f"its type is {config.get('model_type')}, not one of {', '.join(sorted(FAMILY))}")
    if config.get("hidden_act") not in ACTIVATIONS:
        raise Unusable(f"its activation, {config.get('hidden_act')}, is not supported")
    modules = {module["type"].rpartition(".")[2] for module in _read(source / "modules.json")}
    if others := modules - {"Transformer", "Pooling", "Normalize"}:
        raise Unusable(f"its module {min(others)} is not supported")
    pooling = _read(source / "1_Pooling/config.json")
    modes = {name.split("_")[2] for name, on in pooling.items() if name.startswith("pooling_mode_") and on}
    mode = " and ".join(sorted(modes)) or pooling.get("pooling_mode", "mean")
    if mode not in ("mean", "cls"):
        raise Unusable(f"its pooling, {mode}, is not supported")
    sentences = _read(source / "sentence_bert_config.json")
    prompts = _read(source / "config_sentence_transformers.json").get("prompts") or {}
    positions = config["max_position_embeddings"] - _first_position(config)
    return Recipe(
        tokens=min(sentences.get("max_seq_length") or MOST_TOKENS, positions, MOST_TOKENS),
        pooling=mode,
        lower_case=bool(sentences.get("do_lower_case")),
        query_prefix=prompts.get("query", ""),
        text_prefix=prompts.get("document") or prompts.get("passage", ""),
    )


def convert(source: Path, target: Path) -> None:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    if missing := [name for name in NEEDED if not (source / name).is_file()]:
        raise Unusable(f"it has no {missing[0]}")
    try:
        recipe, config = recipe_of(source), _config(source)
        Tokenizer.from_file(source / "tokenizer.json").compile()
        weights = {_renamed(name): values for name, values in load_file(source / WEIGHTS).items()}
        spec = _spec(config, weights)
        spec.validate()
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise Unusable(f"its files cannot be read: {type(error).__name__} {error}") from error
    target.mkdir(parents=True)
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    (target / "recipe.json").write_text(json.dumps(asdict(recipe)))


def _spec(config: dict[str, Any], weights: dict[str, Any]) -> Any:
    from ctranslate2 import specs

    def take(name: str) -> Any:
        return np.require(weights.pop(name), np.float32, "W")

    def linear(part: Any, *names: str) -> None:
        _quantise(part, np.concatenate([take(f"{name}.weight") for name in names]), LARGEST_FACTOR)
        part.bias = np.concatenate([take(f"{name}.bias") for name in names])

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = take(f"{name}.weight"), take(f"{name}.bias")

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation[ACTIVATIONS[config["hidden_act"]]],
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    words = take("embeddings.word_embeddings.weight")
    _quantise(encoder.embeddings[0], words, np.iinfo(np.int8).max)
    positions = take("embeddings.position_embeddings.weight")[_first_position(config) :]
    # Every token is of the first type, so that type's embedding can be added to the positions' once and for all.
    if config["model_type"] != "distilbert":
        positions = positions + take("embeddings.token_type_embeddings.weight")[0]
    encoder.position_encodings.encodings = positions
    norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        linear(layer.self_attention.linear[0], *(f"{at}.attention.self.{name}" for name in ("query", "key", "value")))
        linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output.LayerNorm")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output.LayerNorm")
    spec = specs.TransformerEncoderModelSpec(encoder)
    # It is given ids, so the tokens' names do not matter.
    spec.register_vocabulary([str(number) for number in range(len(words))])
    spec.config.unk_token = spec.config.bos_token = spec.config.eos_token = "0"
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    return spec


def _quantise(part: Any, weight: Any, largest: int) -> None:
    """Each row is scaled, in place, so that its greatest magnitude becomes `largest`."""
    part.weight_scale = largest / np.abs(weight).max(axis=1).clip(min=1e-12)
    weight *= part.weight_scale[:, None]
    part.weight = np.rint(weight, out=weight).astype(np.int8)


def _renamed(name: str) -> str:
    if name.partition(".")[0] in FAMILY:
        name = name.partition(".")[2]
    for old, new in RENAMED.items():
        name = name.replace(old, new)
    return name


def _first_position(config: dict[str, Any]) -> int:
    return int(config.get("pad_token_id", 1)) + 1 if config["model_type"] in ROBERTAS else 0


def _config(source: Path) -> dict[str, Any]:
    return {DISTILBERT_SETTINGS.get(name, name): value for name, value in _read(source / "config.json").items()}


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}
