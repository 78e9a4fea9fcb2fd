import gzip
from datetime import UTC, datetime

import pytest

from apps.core.errors import Problem
from apps.knowledge.connectors import sitemaps
from apps.knowledge.connectors.web import listing
from tests.loopback import Reply

HTML = {"Content-Type": "text/html"}


def page(title, text, **headers):
    return Reply(f"<title>{title}</title><body><p>{text}</p></body>", headers=HTML | headers)


def sitemap(entries, root="urlset"):
    tag = "url" if root == "urlset" else "sitemap"
    items = "".join(f"<{tag}><loc> {url} </loc><lastmod>{day}</lastmod></{tag}>" for url, day in entries.items())
    return f'\n<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{root}>'


def pdf(text):
    content = f"BT /F1 12 Tf 72 720 Td ({text}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    data, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{each}\nendobj\n"
    return f"{data}{table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(data)}\n%%EOF"


@pytest.fixture
def site(serve):
    site = serve()
    site.routes = {
        "/sitemap.xml": Reply(sitemap({f"{site.url}/more.xml.gz": "", f"{site.url}/sitemap.xml": ""}, "sitemapindex")),
        "/more.xml.gz": lambda asked: Reply(gzip.compress(sitemap(site.listed).encode())),
        "/help/refunds": page("Refunds", "A refund takes three days."),
        "/help/bids": page("Bids", "Raise a bid slowly.", ETag='"1"'),
        "/news": page("News", "We have moved."),
    }
    site.listed = {f"{site.url}/help/refunds": "2020-01-01", f"{site.url}/help/bids": "", f"{site.url}/news": ""}
    return site


def keys(site, **settings):
    return [each.key.removeprefix(site.url) for each in listing({"url": f"{site.url}/sitemap.xml", **settings})]


def test_a_sitemap_is_synced_and_only_what_may_have_changed_is_downloaded(site, connect):
    source = connect("web", {"url": f"{site.url}/sitemap.xml"})
    assert source.best("refund") == f"{site.url}/help/refunds"
    assert set(source.documents("title").values()) == {"Refunds", "Bids", "News"}

    site.asked.clear()
    assert source.sync()["result"]["unchanged"] == 3
    assert site.downloads() == ["/sitemap.xml", "/more.xml.gz", "/news"]

    site.routes["/help/refunds"] = page("Refunds", "Ask for a voucher.")
    site.listed[f"{site.url}/help/refunds"] = "2020-01-02"
    del site.listed[f"{site.url}/news"]
    result = source.sync()["result"]
    assert (result["changed"], result["removed"]) == (1, 1)
    assert source.best("voucher") == f"{site.url}/help/refunds"


def test_a_page_that_is_gone_is_removed_and_one_that_fails_is_kept(site, connect):
    source = connect("web", {"url": f"{site.url}/sitemap.xml"})
    site.routes |= {"/help/refunds": Reply(status=410), "/news": Reply(status=404), "/help/bids": Reply(status=500)}
    assert source.sync()["state"] == "failed"  # since the one page that is left could not be read
    assert source.documents("error") == {f"{site.url}/help/bids": f"{site.url}/help/bids answered HTTP 500."}
    assert source.best("bid") == f"{site.url}/help/bids"


def test_a_single_page_that_is_gone_loses_its_text_and_says_why(site, connect):
    source = connect("web", {"url": f"{site.url}/news"})
    assert source.best("moved") == f"{site.url}/news"
    del site.routes["/news"]
    source.sync()
    assert source.best("moved") is None
    [error] = source.documents("error").values()
    assert "answered HTTP 404" in error


@pytest.mark.parametrize(
    "reply",
    [
        Reply(status=404),
        Reply(status=500),
        Reply("<html><p>Please log in</p></html>"),
        Reply("<urlset><url><loc>/news</loc></url>"),
        Reply(gzip.compress(b"<urlset/>")[:-4]),
        Reply('<!DOCTYPE a [<!ENTITY b "c">]><urlset/>'),
    ],
)
def test_a_broken_part_of_an_index_fails_the_listing(site, reply):
    site.routes["/more.xml.gz"] = reply
    with pytest.raises(Problem, match=r"more\.xml\.gz"):
        keys(site)


def test_a_sitemap_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(sitemaps, "MAX_BYTES", 100_000)
    with pytest.raises(Problem, match="unpacks to more"):
        sitemaps.read("a.xml.gz", gzip.compress(b" " * 100_000 + b"<urlset/>"))


def test_todays_date_is_not_yet_a_version():
    text = sitemap({"a": datetime.now(UTC).date(), "b": "2020-01-01", "c": "2999-01-01T10:00:00Z"})
    assert sitemaps.read("", text.encode()).entries == {"a": "", "b": "2020-01-01", "c": "2999-01-01T10:00:00Z"}


def test_the_page_limit_stops_the_listing_and_a_path_narrows_it(site):
    with pytest.raises(Problem, match="more than 2 pages"):
        keys(site, page_limit=2)
    assert keys(site, page_limit=2, path_prefix="/help/") == ["/help/refunds", "/help/bids"]
    with pytest.raises(Problem, match="lists no page"):
        keys(site, path_prefix="/mistyped/")


def test_another_site_is_never_asked(site, serve):
    other = serve()
    site.listed = {f"{other.url}/page": "", f"{site.url}/away": "", "http://[": "", "mailto:a": ""}
    site.routes["/away"] = Reply(status=302, headers={"Location": f"{other.url}/login"})
    [away] = listing({"url": f"{site.url}/sitemap.xml", "authorization": "Bearer hunter2"})
    with pytest.raises(Problem, match="redirects to another site"):
        away.fetch()
    assert not other.asked
    assert {each.headers["Authorization"] for each in site.asked} == {"Bearer hunter2"}


def test_a_server_that_knows_no_head_loses_no_page(site):
    site.routes["/news"] = lambda asked: Reply(status=404) if asked.method == "HEAD" else page("News", "Here.")
    assert "/news" in keys(site)


def test_a_site_that_stops_answering_fails_the_listing(site):
    site.routes |= dict.fromkeys(["/help/refunds", "/help/bids", "/news"], lambda asked: [])
    with pytest.raises(Problem, match="broke off"):
        keys(site)


def test_linked_pdfs_are_read_and_a_failing_page_does_not_unlist_them(site):
    site.routes["/help/bids"] = page("Bids", '<a href="rates.pdf#page=2">Rates</a> <a href="/news">News</a>')
    site.routes["/help/rates.pdf"] = Reply(pdf("Rates rise in May"), headers={"ETag": '"7"'})
    settings = {"url": f"{site.url}/help/bids", "linked_pdfs": True}
    _page, rates = listing(settings)
    assert (rates.key, rates.version) == (f"{site.url}/help/rates.pdf", '"7"')
    assert rates.fetch().splitlines()[-1] == "Rates rise in May"
    site.routes["/help/bids"] = Reply(status=500)
    with pytest.raises(Problem, match="HTTP 500"):
        list(listing(settings))


@pytest.mark.parametrize(("header", "meta"), [("; charset=gb2312", ""), ("", '<meta charset="GBK">'), ("", "")])
def test_a_page_in_gbk_is_read(site, header, meta):
    text = "退款将在三个工作日内到账，请联系客服喆。"
    site.routes["/"] = Reply(f"{meta}<p>{text}</p>".encode("gbk"), headers={"Content-Type": f"text/html{header}"})
    [found] = listing({"url": site.url})
    assert found.fetch().endswith(text)


def test_long_addresses_get_keys_that_fit_and_differ(site):
    site.listed = {f"{site.url}/news?{'字' * 100}{end}": "" for end in "ab"}
    found = {each.key for each in listing({"url": f"{site.url}/sitemap.xml"})}
    assert [len(key) for key in found] == [500, 500]
