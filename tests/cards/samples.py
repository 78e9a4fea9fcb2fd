from datetime import date, timedelta

from apps.cards.blocks import Card

MARKUP = '<img src=x onerror=alert(1)>"&amp;%{y}'
DAYS = [str(date(2025, 3, 1) + timedelta(days)) for days in range(30)]


def card(*blocks, language="en"):
    return Card(language=language, blocks=list(blocks))


def table(rows, **more):
    columns = [
        {"key": "name", "label": "Campaign"},
        {"key": "spend", "label": "Spend", "format": "money", "currency": "CNY"},
    ]
    return {"type": "table", "columns": columns, "rows": [{"name": n, "spend": s} for n, s in rows]} | more


def chart(kind, labels, *series, **more):
    return {"type": "chart", "kind": kind, "labels": labels, "series": [{"label": "Spend"} | s for s in series]} | more


def every_block(text):
    """A card with `text` in every place that takes any."""
    question = {"label": text, "ask": text, "about": text}
    chip = {"label": text, "value": text, "options": [question], "dates": DAYS[:2], "about": text}
    return card(
        *({"type": "text", "text": text, "tone": tone} for tone in ("plain", "heading", "note", "warning")),
        {"type": "chips", "items": [chip, {"label": text, "value": text}]},
        {"type": "figures", "items": [{"label": text, "value": text, "previous": 1, "change_rate": 0.1}]},
        {"type": "table", "title": text, "columns": [{"key": text, "label": text}], "rows": [{text: text}] * 21},
        chart("bar", [text, text], {"label": text, "values": [1, 2]}, title=text),
        chart("pie", [text, text], {"label": text, "values": [1, 2]}),
        {"type": "list", "title": text, "items": [text]},
        {"type": "links", "items": [{"label": text, "url": "/x" + "".join(text.split())}]},
        {"type": "buttons", "items": [question]},
    )
