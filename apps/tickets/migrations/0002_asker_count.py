from django.db import migrations, models

FILL = """
UPDATE tickets_ticket SET asker_count = found.count
FROM (SELECT ticket_id, count(DISTINCT asker_id) FROM tickets_link GROUP BY ticket_id) found
WHERE id = found.ticket_id
"""


class Migration(migrations.Migration):
    dependencies = [("tickets", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="ticket", name="asker_count", field=models.PositiveIntegerField(default=0, editable=False)
        ),
        migrations.AddIndex(
            model_name="ticket",
            index=models.Index(
                condition=models.Q(("kind", "request"), ("state", "proposed")),
                fields=["organisation", "-asker_count", "number"],
                name="ticket_wanted",
            ),
        ),
        migrations.RunSQL(FILL, migrations.RunSQL.noop),
    ]
