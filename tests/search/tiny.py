"""Small BERT-family models with random weights, and what they should compute, in plain numpy."""

import json
import math

import numpy as np
from safetensors.numpy import load_file, save_file

WORDS = ["[UNK]", "[PAD]", "raise", "the", "budget", "bid", "cat", "query"]
SIZE, HEADS, LAYERS, POSITIONS = 32, 2, 2, 16
PARTS = {
    "bert": (
        *("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"),
        *("attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm"),
    ),
    "distilbert": (
        *("attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin"),
        *("sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm"),
    ),
}


def names(kind, layer):
    stack = "transformer" if kind == "distilbert" else "encoder"
    return [f"{stack}.layer.{layer}.{part}" for part in PARTS.get(kind, PARTS["bert"])]


def write_model(folder, kind="bert", prefix="", **files):
    random = np.random.default_rng(1)
    shapes = {"embeddings.word_embeddings.weight": (len(WORDS), SIZE)}
    shapes["embeddings.position_embeddings.weight"] = (POSITIONS, SIZE)
    if kind != "distilbert":
        shapes["embeddings.token_type_embeddings.weight"] = (2, SIZE)
    for name in ["embeddings.LayerNorm", *(name for layer in range(LAYERS) for name in names(kind, layer))]:
        shapes |= {f"{name}.weight": (SIZE,) if "norm" in name.lower() else (SIZE, SIZE), f"{name}.bias": (SIZE,)}
    weights = {}
    for name, shape in shapes.items():
        gain = "norm.weight" in name.lower()
        weights[prefix + name] = random.normal(gain, 0.02 if name.endswith("bias") else 0.15, shape).astype(np.float32)
    config = {"model_type": kind, "max_position_embeddings": POSITIONS, "pad_token_id": 1}
    if kind == "distilbert":
        config |= {"n_layers": LAYERS, "n_heads": HEADS, "activation": "gelu"}
    else:
        config |= {"num_hidden_layers": LAYERS, "num_attention_heads": HEADS, "hidden_act": "gelu"}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "unk_token": "[UNK]", "vocab": {word: n for n, word in enumerate(WORDS)}},
    }
    for name, content in {"config": config, "tokenizer": tokenizer, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps(content))
    save_file(weights, folder / "model.safetensors")
    return folder


def states(folder, kind, prefix, text):
    """The last layer's output, a row for each word."""
    weights = {name.removeprefix(prefix): values for name, values in load_file(folder / "model.safetensors").items()}

    def linear(name, x):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    ids = [WORDS.index(word) for word in text.split()]
    x = weights["embeddings.word_embeddings.weight"][ids]
    x = x + weights["embeddings.position_embeddings.weight"][np.arange(len(ids)) + 2 * ("roberta" in kind)]
    x = norm("embeddings.LayerNorm", x + weights.get("embeddings.token_type_embeddings.weight", [0])[0])
    for layer in range(LAYERS):
        *projections, out, first_norm, up, down, second_norm = names(kind, layer)
        q, k, v = (linear(name, x).reshape(len(ids), HEADS, -1).swapaxes(0, 1) for name in projections)
        attention = np.exp(q @ k.swapaxes(1, 2) / math.sqrt(SIZE / HEADS))
        mixed = (attention / attention.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(len(ids), -1)
        x = norm(first_norm, x + linear(out, mixed))
        inner = linear(up, x)
        x = norm(second_norm, x + linear(down, inner * (1 + np.vectorize(math.erf)(inner / math.sqrt(2))) / 2))
    return x
