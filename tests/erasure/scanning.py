"""Looks in every table, so that one added later is covered too."""

from django.db import connection


def rows():
    """Each row of the database as text, by table."""
    tables = connection.introspection.table_names()
    found = {name: set() for name in tables}
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(f"SELECT '{name}', each::text FROM \"{name}\" each" for name in tables))
        for name, text in cursor.fetchall():
            found[name].add(text)
    return found


def holding(*needles):
    """The rows that hold any of these, as text or as bytes, by table."""
    forms = [form.lower() for each in map(str, needles) for form in (each, each.encode().hex())]
    found = {name: {x for x in texts if any(form in x.lower() for form in forms)} for name, texts in rows().items()}
    return {name: texts for name, texts in found.items() if texts}
