"""The pages and the API."""

import random
from itertools import combinations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.knowledge.glossary import actions, browsing
from apps.knowledge.glossary.graph import MAX_TERMS, Edge, Graph
from apps.knowledge.glossary.models import Link, Term
from apps.knowledge.glossary.picture import HEIGHT, picture_of

PAGES, TERMS = "/knowledge/glossary/", "/knowledge/terms"
TEXT = "星河计划（简称星河）是面向新客的补贴。星河包括首单礼金、新人专区。"


def test_a_term_is_made_changed_and_deleted_through_the_api(api, operator):
    client = api(operator)
    made = client.post(TERMS, {"name": " Polaris ", "aliases": ["北极星", "POLARIS", " ", "北极星"]}).json()
    assert (made["name"], made["aliases"], made["edited"]) == ("Polaris", ["北极星"], True)
    changed = client.patch(f"{TERMS}/{made['id']}", {"definition": "A relaunch.", "staff_only": True}).json()
    assert (changed["aliases"], changed["definition"], changed["staff_only"]) == (["北极星"], "A relaunch.", True)
    assert client.post(TERMS, {"name": "ｐｏｌａｒｉｓ"}).status_code == 409
    assert client.delete(f"{TERMS}/{made['id']}").status_code == 204
    assert client.get(f"{TERMS}/{made['id']}").status_code == 404


@pytest.mark.parametrize(
    "body",
    [
        {"name": " "},
        {"name": "?!"},
        {"name": "x" * 101},
        {"name": "ok", "aliases": ["--"]},
        {"name": "ok", "aliases": [f"a{number}" for number in range(21)]},
        {"name": "ok", "definition": "x" * 1001},
    ],
)
def test_bad_input_is_refused(api, operator, body):
    client = api(operator)
    assert (client.post(TERMS, body).status_code, client.get(TERMS).json()["count"]) == (400, 0)


def test_terms_are_searched_and_filtered(api, operator, advertiser, write, secrets):
    write("a", TEXT)
    write("b", "Polaris is the code name of our autumn relaunch.", secrets)
    actions.add_term(operator, "Burn", ["烧钱"])
    client = api(operator)

    def listed(**query):
        return [item["name"] for item in client.get(TERMS, query).json()["items"]]

    assert listed(q="烧钱") == listed(origin="edited") == ["Burn"]
    assert listed(q="AUTUMN") == listed(audience="staff") == listed(source_id=secrets.id) == ["Polaris"]
    found = api(advertiser).get(f"{TERMS}/lookup", {"text": "polaris 和星河"}).json()
    assert [(each["name"], each["said"]) for each in found] == [("星河计划", "星河")]


def test_mentions_and_relations_in_the_api(api, operator, write):
    document = write("a", TEXT)
    client, path = api(operator), f"{TERMS}/{browsing.named('星河').id}"
    [mention] = client.get(f"{path}/mentions").json()["items"]
    assert (mention["document_id"], mention["title"], mention["excerpt"]) == (str(document.id), "a", TEXT)
    first, second = client.get(f"{path}/relations").json()["items"]
    assert client.delete(f"{path}/relations/{first['id']}").status_code == 204
    graph = client.get(f"{TERMS}/graph").json()
    assert [edge["subject_id"] for edge in graph["relations"]] == [second["subject_id"]]
    to_itself = {"kind": "replaces", "target_id": first["target_id"]}
    assert client.post(f"{path}/relations", to_itself).status_code == 400


def test_a_term_is_edited_and_related_on_its_page(browser, operator, write):
    write("a", TEXT)
    client, url = browser(operator), browsing.named("星河").get_absolute_url()
    assert client.post(f"{PAGES}new/", {"name": "<b>Burn</b>", "aliases": "烧钱\r\nspend"}).status_code == 302
    refused = client.post(url, {"name": "<b>burn</b>", "definition": "Typed with care"}).text
    assert "already a term" in refused
    assert "Typed with care" in refused
    assert "no such term" in client.post(url, {"relate": "", "kind": "depends_on", "target": "Nothing"}).text
    page = client.post(url, {"relate": "", "kind": "depends_on", "target": "烧钱"}, follow=True).text
    assert "星河计划 depends on &lt;b&gt;Burn&lt;/b&gt;" in page
    assert "<b>" not in page + client.get(PAGES).text + client.get(f"{PAGES}graph/").text


def test_bulk_actions(browser, operator, advertiser, write):
    write("a", TEXT)
    client = browser(operator)
    client.post(PAGES, {"bulk": "restrict", "ids": [browsing.named("星河").id]})
    client.post(PAGES, {"bulk": "delete", "ids": [browsing.named("首单礼金").id]})
    assert {term.name: term.is_public for term in browsing.terms()} == {"星河计划": False, "新人专区": True}


def test_a_large_glossary_costs_no_more_queries_and_is_drawn_by_neighbourhood(browser, operator, write):
    client = browser(operator)

    def queries(count):
        write("a", "\n\n".join(f"项目{n}号是指第{n}个项目。项目{n}号属于项目{n + 1}号。" for n in range(count)))
        with CaptureQueriesContext(connection) as made:
            for url in (PAGES, f"{PAGES}graph/", browsing.named("项目1号").get_absolute_url()):
                assert client.get(url).status_code == 200
        return len(made) - 1

    assert queries(3) == queries(60)
    graph = client.get(f"{PAGES}graph/", {"around": "项目40号"}).context["graph"]
    assert (len(graph.terms), graph.left_out) == (MAX_TERMS, 61 - MAX_TERMS)
    assert {term.name for term in graph.terms[:3]} == {"项目39号", "项目40号", "项目41号"}


@pytest.mark.parametrize(("columns", "widest"), [(2, 360), (5, 920)])
@pytest.mark.parametrize("count", [2, 9, MAX_TERMS])
def test_a_picture_fits_and_no_terms_overlap(columns, widest, count):
    chance = random.Random(count)
    terms = [Term(name=chance.choice(["ROI", "很长的名字" * 9, "W" * 30])) for _each in range(count)]
    edges = [Edge(term.id, Link.PART_OF, chance.choice(terms[:at]).id) for at, term in enumerate(terms) if at]
    picture = picture_of(Graph(terms, edges, None, 0), columns)
    assert picture.width <= widest
    for node in picture.nodes:
        assert 0 <= node.left <= picture.width - node.width
        assert 0 <= node.top <= picture.height - HEIGHT
    for one, other in combinations(picture.nodes, 2):
        assert abs(one.x - other.x) > (one.width + other.width) / 2 or abs(one.y - other.y) > HEIGHT
    boxes = {node.term: node for node in picture.nodes}
    assert all(boxes[arrow.target].covers(arrow.points[-1], 8) for arrow in picture.arrows)
