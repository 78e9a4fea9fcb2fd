"""Converting and running models."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from apps.search import embedding
from apps.search.embedding import local
from apps.search.likeness import similarities
from apps.search.models import Embedder
from apps.search.weights.convert import Unusable, convert
from tests.search.tiny import states, write_model

REFERENCE = {
    "how to raise the budget": [-0.0534, 0.0764, -0.0397, 0.089, 0.0867, 0.0205],
    "如何提高预算": [-0.0025, 0.0687, -0.0184, 0.0859, 0.0853, -0.002],
    "the cat sleeps": [0.0726, 0.004, -0.0135, 0.0759, -0.0116, 0.0325],
}


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def converted(source):
    convert(source, source / "int8")
    return local.Model(source / "int8")


@pytest.mark.parametrize(("kind", "prefix"), [("bert", ""), ("xlm-roberta", "roberta."), ("distilbert", "distilbert.")])
def test_a_converted_model_computes_what_its_weights_say(tmp_path, kind, prefix):
    texts = ["cat", "raise the budget", "the budget raise", "bid the cat raise the bid"]
    vectors = converted(write_model(tmp_path, kind, prefix)).texts(texts, None)
    expected = [states(tmp_path, kind, prefix, text).mean(axis=0) for text in texts]
    assert min(map(cosine, vectors, expected)) > 0.999
    assert cosine(vectors[1], expected[3]) < 0.99


def test_a_processor_without_vnni_computes_the_same(tmp_path):
    model = converted(write_model(tmp_path))
    script = """import sys, json, ctranslate2, numpy
output = ctranslate2.Encoder(sys.argv[1], compute_type="int8").forward_batch([json.loads(sys.argv[2])])
print(numpy.asarray(output.last_hidden_state)[0].mean(axis=0).tolist())"""
    older = os.environ | {"MKL_ENABLE_INSTRUCTIONS": "AVX2", "ONEDNN_MAX_CPU_ISA": "AVX2"}
    ids = json.dumps(model.tokenizer.encode("raise the budget").ids)
    vector = json.loads(subprocess.check_output([sys.executable, "-c", script, model.folder, ids], env=older))
    assert cosine(np.array(vector), states(tmp_path, "bert", "", "raise the budget").mean(axis=0)) > 0.999


def test_pooling_prompts_and_length_follow_the_models_own_files(tmp_path):
    files = {
        "1_Pooling/config": {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False},
        "config_sentence_transformers": {"prompts": {"query": "query "}},
        "sentence_bert_config": {"max_seq_length": 3, "do_lower_case": True},
    }
    model = converted(write_model(tmp_path, **files))
    assert cosine(model.query("RAISE the budget")[0], states(tmp_path, "bert", "", "query raise the")[0]) > 0.999


def test_many_texts_come_back_in_order_from_threads_of_low_priority(folder):
    model, shares = converted(folder), []
    texts = [" ".join(["cat", "bid", "the"][n % 3 :] * (1 + n % 7)) for n in range(local.ROUND + 5)]
    vectors = model.texts(texts, shares.append)
    assert all(cosine(vectors[n], model.query(texts[n])[0]) > 0.9999 for n in range(0, len(texts), 13))
    assert shares == [local.ROUND / len(texts), 1]
    assert (local._bulk.submit(os.nice, 0).result() > os.nice(0)) == (sys.platform == "linux")


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"config": {"model_type": "gpt2"}}, "its type is gpt2"),
        ({"modules": [{"type": "sentence_transformers.models.Dense"}]}, "module Dense"),
        ({"1_Pooling/config": {"pooling_mode_max_tokens": True}}, "pooling, max"),
        ({"tokenizer": "nonsense"}, "cannot be read"),
    ],
)
def test_an_unsupported_model_is_refused_with_the_reason(tmp_path, files, reason):
    with pytest.raises(Unusable, match=reason):
        converted(write_model(tmp_path, **files))


def test_damaged_or_missing_weights_are_refused(folder):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(Unusable, match="cannot be read"):
        converted(folder)
    weights.unlink()
    with pytest.raises(Unusable, match=r"no model\.safetensors"):
        converted(folder)


def test_the_default_model_agrees_with_its_float32_weights(model_name):
    """The figures are those of the hub's float32 weights, run through a plain numpy BERT."""
    vectors = embedding.embed(Embedder(name=model_name), list(REFERENCE))
    assert vectors[:, :6] == pytest.approx(np.array(list(REFERENCE.values())), abs=0.012)
    assert vectors[0] @ vectors[1] > 0.9 > 0.1 > vectors[0] @ vectors[2]


def test_the_default_model_finds_a_passage_in_another_language(real_model, shelf):
    made = shelf({"budget": "How to raise the daily budget", "refund": "Getting your money back", "cat": "A cat"})
    found = made.search("怎么申请退款")
    assert made.names[found.hits[0].group] == "refund"
    assert (found.keyword_only, found.hits[0].by_vector, found.hits[0].coverage) == (False, True, 0)
    near, far = similarities(made.collection.embedder, "退款", ("a refund", "the weather"))
    assert near > far + 0.3
