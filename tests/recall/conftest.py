import zlib

import numpy as np
import pytest

from apps.search import embedding


class FakeModel:
    """A text's vector counts its characters. `texts` and `queries` are what it was asked to embed."""

    def __init__(self):
        self.ready, self.texts, self.queries = True, [], []

    def vectors(self, texts):
        counts = np.array(
            [np.bincount([zlib.crc32(each.encode()) % 384 for each in text], None, 384) for text in texts]
        )
        return (counts / np.linalg.norm(counts, axis=1, keepdims=True)).astype(np.float32)

    def embed(self, embedder, texts, progress=None):
        self.texts += texts
        return self.vectors(texts)

    def embed_query(self, embedder, query):
        self.queries.append(query)
        return self.vectors([query])[0] if self.ready else None


@pytest.fixture
def model(monkeypatch):
    fake = FakeModel()
    monkeypatch.setattr(embedding, "is_ready", lambda embedder: fake.ready)
    monkeypatch.setattr(embedding, "embed", fake.embed)
    monkeypatch.setattr(embedding, "embed_query", fake.embed_query)
    return fake


@pytest.fixture
def shop(make):
    """Three tools for chat, by name."""
    tools = [
        make(
            "track_parcel",
            label="查物流",
            description="查询订单的物流状态",
            positive=["订单A1001到哪了", "帮我查一下快递进度", "我的包裹什么时候能送到"],
            negative=["帮我取消订单A1001", "快递费是怎么算的"],
        ),
        make("stock", description="查询商品的库存数量", positive=["SKU1002还有多少库存", "这款保温杯还有货吗"]),
        make(
            "weather",
            description="Get the weather forecast for a city",
            positive=["What's the weather in Paris tomorrow", "Temperature in Rome on March 5"],
            negative=["Does the weather affect my ads"],
        ),
    ]
    return {tool.name: tool for tool in tools}
