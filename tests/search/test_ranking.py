import math
import random
from collections import Counter
from uuid import uuid4

import numpy as np
import pytest
from django.db import connection
from django_scopes import scope

from apps.search import index, ranking, recall
from apps.search.models import Embedder
from apps.search.terms import terms_of
from tests.search.conftest import Shelf, word_vector

ARTICLES = {
    "invoice": "在账户中心申请发票，三个工作日内开出。",
    "fan": "商品 风扇-静音-FS02 的创意已通过审核。",
    "heater": "商品 暖风机-FS03 的创意未通过审核。",
    "rising": "点击成本上升时，先看竞争是否加剧。",
    "short": "余额不足，计划会暂停。",
    "safe": "账户安全需要两步验证。",
    "wanxiang": "万相台适合新品冷启动。",
    "roi": "投产比等于成交金额除以花费。",
    "quality": "质量分决定排名与扣费。",
    "decoy": "平台上万个相似产品，投放比较看分量与品质。",
    "english": "Pausing campaigns stops their bidding.",
}


@pytest.fixture(params=["by keyword", "with vectors"])
def articles(request, shelf):
    if request.param == "with vectors":
        request.getfixturevalue("remote")
    return shelf(ARTICLES)


def test_terms():
    assert terms_of("Ｐausing ROI 3.5, FS02") == ["paus", "roi", "3.5", "fs02"]
    assert Counter(terms_of("提高预算")) == {"提高": 2, "预算": 2, "高预": 1, "提": 1, "高": 1, "预": 1, "算": 1}
    assert terms_of("— ?! 🙂") == []


def test_the_right_article_comes_first(articles):
    expected = {
        "请问一下怎么申请发票呢": "invoice",
        "风扇-静音-FS02": "fan",
        "ｆｓ０３": "heater",
        "上升": "rising",
        "不足": "short",
        "安全": "safe",
        "万相台": "wanxiang",
        "投产比": "roi",
        "质量分": "quality",
        "pause a campaign": "english",
        "发票' OR 1=1 -- & | ! :* %s {} \\ \0 \ud800": "invoice",
    }
    assert {query: articles.groups(query)[0] for query in expected} == expected


def test_a_longer_list_begins_with_the_shorter_and_is_in_order_of_score(articles):
    articles.put({"long": [f"账户的创意 {'审核 ' * n}第{n}段" for n in range(20)]})
    for query in ("商品创意审核", "账户", "的", "?"):
        hits = articles.search(query, 50).hits
        assert all(articles.search(query, limit).hits == hits[:limit] for limit in (0, 1, 3, 8))
        assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
        assert max(Counter(hit.group for hit in hits).values(), default=0) <= 3


def test_scores_are_those_of_the_formula_computed_over_everything(remote, shelf):
    pick = random.Random(4)
    words = [f"w{n}" for n in range(60)]
    groups = {
        f"g{n}": [" ".join(pick.choices(words, k=pick.randint(2, 12))) for _ in range(pick.randint(1, 4))]
        for n in range(30)
    }
    bags = {name: Counter(" ".join(texts).split()) for name, texts in groups.items()}
    mean = np.mean([bag.total() for bag in bags.values()])
    query = "w1 w7 w7 w30 unseen"

    def idf(term):
        having = max(sum(term in bag for bag in bags.values()), 1)
        return math.log(1 + (len(bags) - having + 0.5) / (having + 0.5))

    def score(name):
        bag, asked = bags[name], np.array(word_vector(query))
        bm25 = sum(idf(t) * bag[t] * 2.2 / (bag[t] + 1.2 * (0.25 + 0.75 * bag.total() / mean)) for t in query.split())
        cosine = max(asked @ v / np.linalg.norm(v) / np.linalg.norm(asked) for v in map(word_vector, groups[name]))
        return cosine + 1.5 * bm25 / sum(map(idf, query.split()))

    made = shelf(groups)
    found = made.search(query, 50)
    firsts = {made.names[hit.group]: hit.score for hit in reversed(found.hits)}
    assert len(firsts) >= 17
    assert firsts == pytest.approx({name: score(name) for name in firsts}, abs=2e-3)
    assert firsts.keys() >= set(sorted(groups, key=score)[-15:])
    assert all(hit.score == pytest.approx(hit.cosine + 1.5 * hit.coverage) for hit in found.hits)
    assert [(term.text, term.seen) for term in found.terms] == [
        (t, t != "unseen") for t in dict.fromkeys(query.split())
    ]


def test_the_passage_that_answers_leads_its_group_however_long_that_is(articles):
    filler = [f"投放手册\n第 {n} 条：计划的预算每天重置。" for n in range(3 * ranking.COMPARED)]
    answer = "投放手册\n礼品卡不能用来支付，请换一种方式。"
    articles.put({"manual": [*filler, answer]})
    assert articles.texts("计划的预算能用礼品卡支付吗")[0] == answer
    assert {"礼品", "支付"} <= set(articles.search("礼品卡支付").hits[0].matched)


def test_an_expansion_finds_other_words_and_costs_the_querys_own_nothing(shelf):
    made = shelf({**ARTICLES, "own": "ROI is the return on spend."})
    before = made.search("ROI").hits
    after = made.search("ROI", also=["投产比", "never written"]).hits
    assert made.groups("ROI", also=["投产比"])[:2] == ["own", "roi"]
    assert after[0] == before[0]


def test_ways_of_recall_and_the_weight(remote, shelf):
    made = shelf(ARTICLES)
    asked = len(remote.asked)
    worded = made.search("发票", vectors=False)
    assert [(hit.cosine, hit.by_vector, hit.by_keyword) for hit in worded.hits] == [(None, False, True)]
    assert (len(remote.asked), worded.keyword_only) == (asked, False)
    assert all(hit.score == hit.cosine and not hit.by_keyword for hit in made.search("发票", keywords=False).hits)
    heavy = made.search("发票", keyword_weight=4).hits[0]
    assert heavy.score == pytest.approx(heavy.cosine + 4 * heavy.coverage)
    assert made.groups("发票", vectors=False, keywords=False, groups=[made.id("safe"), uuid4()]) == ["safe"]


def test_without_a_model_it_says_so_and_searches_by_keyword_even_if_asked_for_vectors_alone(shelf):
    made = shelf(ARTICLES)
    assert made.search("发票").keyword_only
    assert made.groups("发票", keywords=False) == ["invoice"]
    assert made.search("怎么申请发票").hits[0].score > 0.7 > made.search("明天北京的天气怎么样").hits[0].score
    assert made.search(" ").hits == made.search("zebra").hits == index.search([], "发票", 5).hits == []


def test_collections_with_and_without_vectors_are_searched_together(request, shelf, scoped):
    bare = shelf({"old": "发票抬头不能修改"})
    Embedder.objects.update(in_use=False)
    request.getfixturevalue("remote")
    full = shelf(ARTICLES)
    found = index.search([bare.collection, full.collection], "发票抬头", 2)
    assert [(hit.group, hit.cosine is None) for hit in found.hits] == [
        (bare.id("old"), True),
        (full.id("invoice"), False),
    ]


def test_another_organisations_collection_is_never_searched(shelf, stranger):
    ours = shelf(ARTICLES)
    with scope(organisation=stranger.organisation):
        theirs = Shelf(stranger.organisation)
        theirs.put({"secret": "发票的秘密"})
    assert [hit.group for hit in index.search([ours.collection, theirs.collection], "发票", 5).hits] == [
        ours.id("invoice")
    ]
    assert ours.groups("秘密", groups=[theirs.id("secret")]) == []


def test_a_collection_with_a_hundredth_of_the_vectors_still_fills_its_limit(remote, shelf, monkeypatch):
    small, large = shelf({f"g{n}": f"x{n} y{n % 7}" for n in range(100)}), shelf({"one": "budget"})
    with connection.cursor() as cursor:
        # All of these are nearer to the query than any of the small collection's. A sparse graph is quick to build.
        cursor.execute(
            """DROP INDEX entry_vector_384; SELECT setseed(0);
               INSERT INTO search_entry (collection_id, group_id, key, digest, width, text, terms, vector)
               SELECT collection_id, group_id, gen_random_uuid(), digest, width, text, terms,
                      vector + (ARRAY[random(), random(), random()] || array_fill(0::float8, ARRAY[381]))::halfvec
               FROM search_entry, generate_series(1, 9899) WHERE collection_id = %s;
               CREATE INDEX ON search_entry USING hnsw ((vector::halfvec(384)) halfvec_ip_ops)
               WITH (m = 4, ef_construction = 8) WHERE width = 384""",
            [large.collection.id],
        )
    exact = [hit.score for hit in small.search("budget").hits]
    assert len(exact) == 10
    monkeypatch.setattr(recall, "EXACT_ITEMS", 0)
    assert [hit.score for hit in small.search("budget").hits] == pytest.approx(exact, abs=1e-6)


def test_hnsw_and_a_small_budget_of_postings_find_what_an_exact_search_finds(remote, shelf, monkeypatch):
    made = shelf({f"g{n}": f"common a{n % 11} b{n % 17} c{n}" for n in range(300)})
    exact = made.groups("common a3 b5 c124", 1)
    monkeypatch.setattr(recall, "EXACT_ITEMS", 0)
    monkeypatch.setattr(recall, "POSTINGS", 10)
    with connection.cursor() as cursor:
        scans = "SELECT pg_stat_get_xact_numscans('entry_vector_384'::regclass), current_setting('enable_sort')"
        before = cursor.execute(scans).fetchone()[0]
        assert made.groups("common a3 b5 c124", 1) == made.groups("common a3 b5 c124", 1, vectors=False) == exact
        assert cursor.execute(scans).fetchone() == (before + 1, "on")
