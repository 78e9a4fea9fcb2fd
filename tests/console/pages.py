"""A page's form as a browser would send it."""

from bs4 import BeautifulSoup


def soup(response):
    assert response.status_code == 200, response.status_code
    return BeautifulSoup(response.text, "html.parser")


def words(response, selector="main"):
    return " ".join(" ".join(each.get_text(" ") for each in soup(response).select(selector)).split())


def filled(response, selector="#editor"):
    form, data = soup(response).select_one(selector), {}
    for each in form.select("template"):
        each.decompose()
    for control in form.select("input[name], select[name], textarea[name]"):
        if control.name == "select":
            value = (control.select_one("[selected]") or control.option)["value"]
        elif control.name == "textarea":
            value = control.text.replace("\r\n", "\n").removeprefix("\n").replace("\n", "\r\n")
        elif control.get("type") in ("checkbox", "radio"):
            value = control.get("value", "on") if control.has_attr("checked") else None
        else:
            value = control.get("value", "").replace("\n", "")
        if value is not None:
            data.setdefault(control["name"], []).append(value)
    return data


def row(data, name):
    """The prefix of the first row with this name."""
    return next(key.removesuffix("-name") for key, value in data.items() if key.endswith("-name") and value == [name])


def change(data, field, /, **values):
    prefix = row(data, field)
    data.update({f"{prefix}-{control}": [value] for control, value in values.items()})


def add(data, rows, name, **values):
    """Add a row to the list with the prefix `rows`, and give its own."""
    data.setdefault(rows, []).append(key := str(1000 + len(data)))
    values = {"name": name, "type": "string", "items": "string", **values}
    data.update({f"{rows}-{key}-{control}": [value] for control, value in values.items()})
    return f"{rows}-{key}"


def remove(data, name):
    rows, _dash, key = row(data, name).rpartition("-")
    data[rows].remove(key)
