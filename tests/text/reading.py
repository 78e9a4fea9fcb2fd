"""Text that holds every kind of markup, and how to tell that a page, a file or a message has kept it as text."""

import csv
import io
import json
import re
import zipfile
from html.parser import HTMLParser

TAG = "<zq-tag>"
SHORT = f"""=SUM(1){TAG}" zq=1 ' zq=2 zq{{{{7|add:70}}}}%(zq)s{{0}}"""
LONG = SHORT + "zq{%now 'Y'%}<c-zq/></textarea></title><zq-tag> [a](http://zq.invalid) ![b](//zq.invalid/b) @all %{x}"
EVALUATED = re.compile(r"zq77|zq20\d\d")
ESCAPED_TWICE = re.compile(r"&lt;zq-tag|&quot; zq=|&#x27; zq=")


def marked(kind, text=LONG):
    """The kind says where the text was put in. It comes early, to survive where a name is cut short."""
    return text.replace(TAG, f"{TAG}{kind}", 1)


def kinds_in(text):
    return set(re.findall(rf"{TAG}([A-Z][a-z]+)", text))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.links, self.faults = "", [], []
        self.feed(html)
        self.close()
        self.faults += [f"evaluated: {each}" for each in EVALUATED.findall(html)]
        self.faults += [f"escaped twice: {each}" for each in ESCAPED_TWICE.findall(self.text)]

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        if "zq" in tag or any(name.startswith(("zq", "on")) for name in given):
            self.faults.append(f"markup: {self.get_starttag_text()[:200]}")
        for name in ("href", "src", "action", "hx-get", "hx-post"):
            if re.match(r"\s*(javascript:|(https?:)?//zq\.invalid)", given.get(name, "")):
                self.faults.append(f"link: {given[name]}")
        if '"hovertext"' in (drawn := "".join(given.values())) and re.search(r'"hovertext": \[[^]]*<zq-', drawn):
            self.faults.append("a tag in a chart")
        self.links += [given[name] for name in ("href", "hx-get") if name in given and tag not in ("use", "link")]


def read(response):
    """A response's text as its reader sees it, its links, and whatever in it is more than text."""
    kind, data = response["Content-Type"].split(";")[0], response.getvalue()
    if kind == "text/html":
        page = Page(data.decode())
        return page.text, page.links, page.faults
    faults = [] if "attachment" in response.get("Content-Disposition", "") or "json" in kind else [f"inline {kind}"]
    if kind == "text/csv":
        cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
        return "\n".join(cells), [], faults + [each for each in cells if each.lstrip().startswith(("=", "@"))]
    if "spreadsheet" in kind:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            xml = "".join(book.read(name).decode() for name in book.namelist() if name.startswith("xl/"))
        return xml.replace("&lt;", "<").replace("&gt;", ">"), [], faults + re.findall(r"<f[ >]|<hyperlink ", xml)
    return data.decode(errors="replace"), [], faults


def robot_faults(body):
    return re.findall(r"@all|<zq|zq\.invalid|!\[|zq77", json.dumps(json.loads(body), ensure_ascii=False))
